/** Import this first in a jsdom test that sends a form. Node's `Request` takes only Node's own kinds of body. */
import './xhr.ts';
import { Blob, File } from 'node:buffer';

const form = await new Response('', {
  headers: { 'content-type': 'application/x-www-form-urlencoded' },
}).formData();

Object.assign(globalThis, { Blob, File, FormData: form.constructor });
