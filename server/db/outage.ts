import { DrizzleQueryError } from 'drizzle-orm';
import { codeOf } from '../operator-error.ts';

export class NoConnection extends Error {
  constructor(cause: unknown) {
    super('No connection to the database', { cause });
  }
}

/** SQLSTATEs for a lost connection, a refused login, a full disk, a shutdown, and a standby not yet promoted. */
const UNAVAILABLE = /^(08|28|53|57|58|25006|3D000|55000)/;

/** True when the database could not serve a query, rather than found fault with it. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof DrizzleQueryError)) return error instanceof NoConnection;
  const wasAnswered = error.cause instanceof Error && 'severity' in error.cause;
  return !wasAnswered || UNAVAILABLE.test(codeOf(error.cause) ?? '');
}
