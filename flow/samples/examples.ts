/** Test data for any form, so that a new field needs none written. */
import * as v from 'valibot';
import type { Answer, Field } from '../../domain/fields.ts';
import { questionsOf, type Answers, type AnswersOf, type Fields } from '../../domain/form.ts';

/** Tried in turn against a field's rule, after its own options. */
const CANDIDATES: Partial<Record<Field['kind'], Answer[]>> = {
  words: ['Example', 'Another example', 'A third example'],
  name: ['Ngozi Bello', 'Tunde Bello', 'Amina Bello'],
  email: ['ngozi@example.com', 'tunde@example.com', 'amina@example.com'],
  phone: ['08035550166', '08035550155', '08035550144'],
  digits: ['22255501421', '22255501422', '22255501423'],
  number: [1, 10, 100, 2000],
  money: [250_000, 1_000_000, 500_000],
  date: ['2000-01-15', '2001-02-16', '2002-03-17'],
  bank: ['011', '058', '044'],
  accountNumber: ['0000014579', '0123456785', '0123456784'],
  tickBox: ['on'],
};

/** The first answer that passes the field's rule, and is none of `others`. */
export function exampleOf({ kind, options = [], rule }: Field, ...others: unknown[]): Answer | undefined {
  for (const candidate of [...options.map(({ value }) => value), ...(CANDIDATES[kind] ?? [])]) {
    const tried = v.safeParse(rule, candidate);
    if (tried.success && !others.includes(tried.output)) return tried.output;
  }
  return undefined;
}

function neededExample(name: string, field: Field): Answer {
  const example = exampleOf(field);
  if (example !== undefined) return example;
  throw new Error(
    `No example passes the rule of ${name}. Add one to CANDIDATES in flow/samples/examples.ts.`,
  );
}

/** The answers that are written, with an example for each that is not. */
export function completed<Form extends Fields, Written extends object>(
  fields: Form,
  written: Written,
): AnswersOf<Form> & Written;
export function completed(fields: Fields, written: object): object {
  const missing = questionsOf(fields).filter(
    ([name, { controlName = name }]) => !(name in written || controlName in written),
  );
  return {
    ...written,
    ...Object.fromEntries(missing.map(([name, field]) => [name, neededExample(name, field)])),
  };
}

/** Another answer to every question: nought where that passes, since careless code takes it for no answer. */
export function allOther(fields: Fields, answers: Answers | null | undefined): Answers {
  const others = questionsOf(fields).map(([name, field]) => [
    name,
    answers?.[name] !== 0 && v.is(field.rule, 0) ? 0 : exampleOf(field, answers?.[name]),
  ]);
  return Object.fromEntries(others.filter(([, answer]) => answer !== undefined));
}
