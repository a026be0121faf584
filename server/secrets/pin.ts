import { randomBytes, scrypt } from 'node:crypto';
import { tooMany } from '../http/limits.ts';
import { SECOND } from '../time.ts';
import { isSameSecret } from './random.ts';
import type { Vault } from './vault.ts';

/** About ten seconds of work. */
const MOST_WAITING = 200;
let waiting = 0;
let last: Promise<unknown> = Promise.resolve();

/** Hashes run on the few threads that also read the site's files, so they take turns on one. */
function inTurn(work: () => Promise<string>): Promise<string> {
  if (waiting >= MOST_WAITING) throw tooMany(10 * SECOND, 'Many people are signing in just now.');
  waiting++;
  const result = last.then(work).finally(() => waiting--);
  last = result.catch(() => undefined);
  return result;
}

/** A PIN is too short for any hash to protect, so it is keyed first: a stolen database alone is no use. */
export function hashPin(vault: Vault, pin: string, salt = randomBytes(16).toString('hex')): Promise<string> {
  return inTurn(
    () =>
      new Promise((resolve, reject) => {
        scrypt(vault.fingerprint('pin', pin), salt, 32, (error, hash) =>
          error ? reject(error) : resolve(`scrypt:${salt}:${hash.toString('hex')}`),
        );
      }),
  );
}

/** Takes as long when there is no stored hash, so that the time of a refusal tells nothing. */
export async function isRightPin(vault: Vault, pin: string, stored: string | null): Promise<boolean> {
  return isSameSecret(await hashPin(vault, pin, stored?.split(':')[1]), stored ?? '');
}
