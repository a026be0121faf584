import { randomBytes, scrypt } from 'node:crypto';
import { isSameSecret } from './random.ts';
import type { Vault } from './vault.ts';

/** A PIN is too short for any hash to protect, so it is keyed first: a stolen database alone is no use. */
export function hashPin(vault: Vault, pin: string, salt = randomBytes(16).toString('hex')): Promise<string> {
  return new Promise((resolve, reject) => {
    scrypt(vault.fingerprint('pin', pin), salt, 32, (error, hash) =>
      error ? reject(error) : resolve(`scrypt:${salt}:${hash.toString('hex')}`),
    );
  });
}

/** Takes as long when there is no stored hash, so that the time of a refusal tells nothing. */
export async function isRightPin(vault: Vault, pin: string, stored: string | null): Promise<boolean> {
  return isSameSecret(await hashPin(vault, pin, stored?.split(':')[1]), stored ?? '');
}
