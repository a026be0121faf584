/** Import this before anything that loads React, to have the build that ships. It is much the quicker. */
import { vi } from 'vitest';

await vi.hoisted(async () => {
  process.env.NODE_ENV = 'production';
  // Testing Library renders inside `act`, which this build lacks.
  const { createRequire } = await import('node:module');
  const require = createRequire(import.meta.filename);
  require('react').act = require('react-dom').flushSync;
});

// The tests' JSX is compiled for the other build.
vi.mock('react/jsx-dev-runtime', async () => {
  const { jsx, Fragment } = await import('react/jsx-runtime');
  return { Fragment, jsxDEV: jsx };
});
