/** Every check fails through here, so that each failure says what was expected and what was found. */
import { isDeepStrictEqual } from 'node:util';

const asJson = (value: unknown) => JSON.stringify(value ?? null);

export function mismatch(what: string, expected: unknown, found: unknown): never {
  throw new Error(`Wrong ${what}\n  expected ${asJson(expected)}\n  found    ${asJson(found)}`);
}

export function same(what: string, found: unknown, expected: unknown): void {
  if (!isDeepStrictEqual(JSON.parse(asJson(found)), JSON.parse(asJson(expected))))
    mismatch(what, expected, found);
}

type Whole = string | readonly string[] | null;

export function has(what: string, found: Whole, part: string): void {
  if (!found?.includes(part)) mismatch(what, { with: part }, found);
}

/** The page's random names and marks, which now and then hold the digits of a PIN by chance. */
const RANDOM = /\b[\da-f]{32,}\b|\b0\.\d{9,}/g;

export function lacks(what: string, found: Whole, part: string): void {
  const meant = typeof found === 'string' && /^\d+$/.test(part) ? found.replace(RANDOM, '') : found;
  if (meant?.includes(part)) mismatch(what, { without: part }, found);
}
