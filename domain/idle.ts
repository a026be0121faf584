export const LOCK_MINUTES = 15;

/** How long a tab must be left alone to lock, and for a form with no account behind it to be emptied. */
export const IDLE_MS = { IDLE: LOCK_MINUTES * 60_000, ABANDON: 60 * 60_000 } as const;
