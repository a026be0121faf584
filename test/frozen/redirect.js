// Sends each import of this project's lender.config.ts to the frozen copy. Plain JavaScript, as Node loads it bare.
import { fileURLToPath, pathToFileURL } from 'node:url';

const REAL = new URL('../../lender.config.ts', import.meta.url).href;
const FROZEN = new URL('lender.ts', import.meta.url).href;

/**
 * @param {string} specifier
 * @param {string | undefined} parent
 */
const isReal = (specifier, parent) =>
  // A deployed sandbox has the lender's own figures.
  !process.env.PATHS_SANDBOX &&
  specifier.endsWith('/lender.config.ts') &&
  new URL(specifier, parent).href === REAL;

/**
 * For Node, through register.js.
 * @template Result
 * @param {string} specifier
 * @param {{ parentURL?: string }} context
 * @param {(specifier: string) => Result} next
 */
export const resolve = (specifier, context, next) =>
  next(isReal(specifier, context.parentURL) ? FROZEN : specifier);

/**
 * For Vitest.
 * @type {import('vite').Plugin}
 */
export const frozenLender = {
  name: 'frozen-lender',
  enforce: 'pre',
  resolveId: (specifier, importer) =>
    importer && isReal(specifier, pathToFileURL(importer).href) ? fileURLToPath(FROZEN) : null,
};
