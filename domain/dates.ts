import { correctedNow } from './clock.ts';
import { plainText } from './normalise.ts';

/** A calendar date as `YYYY-MM-DD`. It stays a string so that no time zone can shift it. */
export type IsoDate = string;

// prettier-ignore
const MONTH_NAMES = [
  'January', 'February', 'March', 'April', 'May', 'June', 'July', 'August', 'September', 'October', 'November',
  'December',
] as const;

const HOUR_MS = 3_600_000;

function fromUtc(milliseconds: number): IsoDate {
  return new Date(milliseconds).toISOString().slice(0, 10);
}

function partsOf(date: IsoDate): { year: number; month: number; day: number } {
  const [year = NaN, month = NaN, day = NaN] = date.split('-').map(Number);
  return { year, month, day };
}

/** Lagos is one hour ahead of UTC all year. */
export function todayInLagos(now: Date = correctedNow()): IsoDate {
  return fromUtc(now.getTime() + HOUR_MS);
}

export function isCalendarDate(text: string): boolean {
  const { year, month, day } = partsOf(text);
  return /^\d{4}-\d\d-\d\d$/.test(text) && fromUtc(Date.UTC(year, month - 1, day)) === text;
}

export function addDays(date: IsoDate, days: number): IsoDate {
  return fromUtc(Date.parse(date) + days * 24 * HOUR_MS);
}

export function daysBetween(from: IsoDate, to: IsoDate): number {
  return (Date.parse(to) - Date.parse(from)) / (24 * HOUR_MS);
}

/** The given day of a later month, or that month's last day when it is shorter. */
export function addMonths(date: IsoDate, months: number, day: number = partsOf(date).day): IsoDate {
  const { year, month } = partsOf(date);
  return fromUtc(Math.min(Date.UTC(year, month - 1 + months, day), Date.UTC(year, month + months, 0)));
}

export function ageOn(today: IsoDate, born: IsoDate): number {
  const birthdayIsAhead = today.slice(5) < born.slice(5);
  return partsOf(today).year - partsOf(born).year - (birthdayIsAhead ? 1 : 0);
}

/** `1 May 1990`, or `25 Dec 2026` when short. */
export function formatDate(date: IsoDate, style: 'long' | 'short' = 'long'): string {
  const { year, month, day } = partsOf(date);
  const name = MONTH_NAMES[month - 1] ?? '';
  return `${day} ${style === 'short' ? name.slice(0, 3) : name} ${year}`;
}

/** `25 Dec 2026, 14:05`, in Lagos. */
export function formatMoment(moment: Date): string {
  const time = new Date(moment.getTime() + HOUR_MS).toISOString().slice(11, 16);
  return `${formatDate(todayInLagos(moment), 'short')}, ${time}`;
}

/** `1990-May-1` becomes `1990-05-01`. The result may still be no date: the field checks that. */
export function normaliseDate(text: string): string {
  const [year = '', month = '', day = '', ...rest] = text.split('-').map(plainText);
  const name = month.toLowerCase().replace(/\.$/, '');
  const named = MONTH_NAMES.findIndex((full) => name.length >= 3 && full.toLowerCase().startsWith(name));
  const pad = (part: string): string => part.replace(/^\d$/, '0$&');
  const dayNumber = day.replace(/(\d)(?:st|nd|rd|th)$/i, '$1');
  return [year, pad(named < 0 ? month : String(named + 1)), pad(dayNumber), ...rest].join('-');
}
