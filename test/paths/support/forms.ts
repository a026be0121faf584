/** How answers look in their boxes. */
import type { Drivers, Form } from './script.ts';
import type { Answers } from './person.ts';

export const BANK_NAMES: Record<string, string> = { '011': 'First Bank', '058': 'GTBank' };

export function figure(naira: number | undefined) {
  const decimals = Number.isInteger(naira) ? 0 : 2;
  return naira?.toLocaleString('en-US', { minimumFractionDigits: decimals }) ?? '';
}

export function dateBoxes(legend: string, date = ''): Answers {
  const [year = '', month = '', day = ''] = date.split('-');
  return { [`${legend} / Day`]: day, [`${legend} / Month`]: month, [`${legend} / Year`]: year };
}

/** What is not known yet is an empty box. */
export function boxes(answers: Record<string, string | number | null | undefined>): Answers {
  return Object.fromEntries(Object.entries(answers).map(([label, value]) => [label, String(value ?? '')]));
}

export function required(label: string, submit = 'CONTINUE'): Form['blank'] {
  return { label, submit, message: 'Please fill out this field!' };
}

export const leaveBlank: Drivers<{ type: 'INVALID' }, unknown>['INVALID'] = async (
  person,
  _,
  { state, screen },
) => {
  const blank = screen?.form?.blank;
  if (!blank) throw new Error(`The screen for ${state} names no box to leave blank`);
  await person.fill({ [blank.label]: '' });
  await person.press(blank.submit);
};
