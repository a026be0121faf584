/** Import this before anything that loads React, to have the build that ships. It is much the quicker. */
import { vi } from 'vitest';

process.env.NODE_ENV = 'production';

// The tests' JSX is compiled for the other build.
vi.mock('react/jsx-dev-runtime', async () => {
  const { jsx, Fragment } = await import('react/jsx-runtime');
  return { Fragment, jsxDEV: jsx };
});
