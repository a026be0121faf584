/** Import this first in a jsdom test that sends a form. Node's `Request` takes only Node's own kinds of body. */
import './xhr.ts';
import { Blob, File } from 'node:buffer';
import React from 'react';

const form = await new Response('', {
  headers: { 'content-type': 'application/x-www-form-urlencoded' },
}).formData();

Object.assign(globalThis, { Blob, File, FormData: form.constructor });

// React takes a stack trace for each element until it has this many, which was a sixth of these tests' time.
Object.defineProperty(
  React['__CLIENT_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE'],
  'recentlyCreatedOwnerStacks',
  { get: () => Infinity, set() {} },
);
