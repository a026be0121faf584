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

export function lacks(what: string, found: Whole, part: string): void {
  if (found?.includes(part)) mismatch(what, { without: part }, found);
}
