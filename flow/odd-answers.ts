/** Answers that a form allows and no sample gives, several at once. Many of them look like slips. */
import * as v from 'valibot';
import type { Answer, Field } from '../domain/fields.ts';
import type { Fields } from '../domain/form.ts';
import { detailsFields, investorFields } from '../domain/investment/forms.ts';
import { FORM_STEPS } from '../domain/loan/progress.ts';
import { startFields } from '../domain/loan/start.ts';
import { saveEvent } from '../machines/loan/events.ts';
import type { Dice } from './dice.ts';
import type { Move } from './moves.ts';
import { APPLICANT } from './samples/people.ts';

/** By event: where it carries a form's answers, and that form. */
const FORMS: Record<string, [key: string, fields: Fields] | undefined> = {
  START: ['answers', startFields],
  CORRECT: ['answers', startFields],
  CALCULATE: ['details', detailsFields],
  REQUEST: ['investor', investorFields],
  ...Object.fromEntries(FORM_STEPS.map(({ id, fields }) => [saveEvent(id), ['answers', fields]])),
};

const ODD: Partial<Record<Field['kind'], Answer[]>> = {
  name: ['Ọlọ́run O’Neil-Eze'],
  words: ['<b>Example</b> & Co'],
  email: ['adaeze@gmial.com', 'tunde@example.con'],
  phone: [APPLICANT.telephone, '07555550100', '07555550100'],
  date: ['1995-01-01'],
  money: [0, 450_000.5, 5_000_000],
  number: [0, 1, 31],
  bank: ['011', '044'],
  accountNumber: ['0000014578', '0000014579'],
};

/** Any other move is given back. */
export function withOddAnswers(move: Move, dice: Dice): Move {
  const [key = '', fields = {}] = FORMS[move.name] ?? [];
  if (!key) return move;
  const odd = Object.entries(fields).flatMap(([name, { kind, options, rule, doubt }]) => {
    const allowed = (options?.map(({ value }) => value) ?? ODD[kind] ?? []).filter((one) => v.is(rule, one));
    return allowed.length > 0 && dice.chance(doubt ? 70 : 25)
      ? [[name, v.parse(rule, dice.oneOf(allowed))]]
      : [];
  });
  const event = { ...move.event, [key]: { ...move.event[key], ...Object.fromEntries(odd) } };
  return { ...move, id: `${move.id}.oddly`, event };
}
