import { createHash, randomBytes, randomInt, timingSafeEqual } from 'node:crypto';

/** Without 0, 1, I, L, O and U, so that a reference survives being read out on the phone. */
const READABLE = '23456789ABCDEFGHJKMNPQRSTVWXYZ';

function randomText(alphabet: string, length: number): string {
  return Array.from({ length }, () => alphabet[randomInt(alphabet.length)]).join('');
}

export function newToken(): string {
  return randomBytes(32).toString('base64url');
}

export function newCode(): string {
  return randomText('0123456789', 6);
}

export function newReference(prefix: 'LN' | 'IN'): string {
  return [prefix, randomText(READABLE, 5), randomText(READABLE, 5)].join('-');
}

/** Compares in constant time, whatever the lengths. */
export function isSameSecret(given: string, expected: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given), digest(expected));
}
