/** The samples are dated as they load, so this is imported before them. */
import { vi } from 'vitest';

/** Twenty minutes before a month ends in Lagos. */
export const APPROVAL_DAY = new Date('2027-01-31T22:40Z');

vi.setSystemTime(APPROVAL_DAY);
