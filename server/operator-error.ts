/** A fault that the operator can mend. Its message names the remedy, and is printed without a stack. */
export class OperatorError extends Error {}

/** The code that Node, PostgreSQL or a mail server put on an error. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
