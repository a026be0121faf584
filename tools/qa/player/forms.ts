/** How answers look in their boxes, under the labels that a person reads. */
import type { Field } from '../../../domain/fields.ts';
import { askedIn, questionsOf, type Answers as Saved, type Fields } from '../../../domain/form.ts';
import { must } from '../../must.ts';
import { BANK_NAMES } from './banks.ts';
import type { Answers, Form, From, UserActions } from './script.ts';

const FIGURES = [0, 1, 2].map(
  (minimumFractionDigits) => new Intl.NumberFormat('en-US', { minimumFractionDigits }),
);
const LONG_DATE = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });

export function figure(naira: number | undefined, decimals = Number.isInteger(naira) ? 0 : 2): string {
  return naira === undefined ? '' : must(FIGURES[decimals]).format(naira);
}

export const longDate = (day: string | Date): string => LONG_DATE.format(new Date(day));

export const shortDate = (day: Date): string => longDate(day).replace(/([a-z]{3})[a-z]*/i, '$1');

/** Worked out here, and not by the app's own formatters. What is not known yet is an empty box. */
function inBox({ kind, options }: Field, answer: Saved[string]) {
  if (answer === undefined || answer === '') return '';
  if (kind === 'money') return figure(Number(answer));
  if (kind === 'bank') return must(BANK_NAMES[answer]);
  if (kind === 'tickBox') return 'yes';
  return options?.find(({ value }) => value === String(answer))?.label ?? String(answer);
}

export function boxes(fields: Fields, answers: Saved | null | undefined): Answers {
  const entries = questionsOf(askedIn(fields)).flatMap(([name, field]) => {
    const text = inBox(field, answers?.[name]);
    if (field.kind !== 'date') return [[field.label, text]];
    const [year = '', month = '', day = ''] = text.split('-');
    return Object.entries({ Day: day, Month: month, Year: year }).map(([part, box]) => [
      `${field.label} / ${part}`,
      box,
    ]);
  });
  return Object.fromEntries(entries);
}

/** A table's row reads as its label and then its value. */
export function rows(fields: Fields, answers: Saved): string[] {
  return questionsOf(fields).flatMap(([name, field]) => {
    const text = inBox(field, answers[name]);
    if (field.isUnlisted || text === '') return [];
    const asRead: Partial<Record<Field['kind'], () => string>> = {
      money: () => `₦${text}`,
      tickBox: () => 'Yes',
      date: () => longDate(text),
    };
    return `${field.label}\t${asRead[field.kind]?.() ?? text}`;
  });
}

export function required(label: string, submit = 'CONTINUE'): Form['blank'] {
  return { label, submit, message: 'Please fill out this field!' };
}

const emptyABox = async (person: UserActions, _: unknown, { state, screen }: From) => {
  const blank = screen?.form?.blank;
  if (!blank) throw new Error(`The screen for ${state} names no box to leave blank`);
  await person.fill({ [blank.label]: '' });
  return blank;
};

/** The box may be empty already, where old typing lies over answers that were saved since. */
export const beginEdit = async (...given: Parameters<typeof emptyABox>): Promise<void> => {
  const [person] = given;
  const { changes } = person;
  const { label } = await emptyABox(...given);
  if (person.changes > changes) return;
  await person.fill({ [label]: '1' });
  await emptyABox(...given);
};

export const leaveBlank = async (...given: Parameters<typeof emptyABox>): Promise<unknown> =>
  given[0].press((await emptyABox(...given)).submit);

/** The button with which this sample sends its form. */
export function sendingButton(sample: string): string {
  return sample.endsWith('.kept') ? 'Keep what I typed' : 'CONTINUE';
}
