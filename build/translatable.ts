import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';

const runtime = fileURLToPath(new URL('../src/translatable-jsx.ts', import.meta.url));

/** Sends all JSX, the libraries' too, through src/translatable-jsx.ts. */
export function translatable(): Plugin {
  return {
    name: 'translatable',
    apply: 'build',
    config: () => ({ resolve: { alias: { 'react/jsx-runtime': runtime } } }),
  };
}
