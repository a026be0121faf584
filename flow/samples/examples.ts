/** Test data for any form, so that a new field needs none written. */
import * as v from 'valibot';
import type { Answer, Field } from '../../domain/fields.ts';
import { questionsOf, type AnswersOf, type Fields } from '../../domain/form.ts';

/** Tried in turn against a field's rule, after its own options. */
const CANDIDATES: Partial<Record<Field['kind'], Answer[]>> = {
  words: ['Example', 'Another example'],
  name: ['Ngozi Bello', 'Tunde Bello'],
  email: ['ngozi@example.com', 'tunde@example.com'],
  phone: ['08035550166', '08035550155'],
  digits: ['22255501421', '22255501422'],
  number: [1, 10, 100, 2000],
  money: [250_000, 1_000_000],
  date: ['2000-01-15', '2001-02-16'],
  bank: ['011', '058'],
  accountNumber: ['0000014579', '0123456785'],
  tickBox: ['on', ''],
};

export function exampleOf(name: string, { kind, options = [], rule }: Field, otherThan?: Answer): Answer {
  for (const candidate of [...options.map(({ value }) => value), ...(CANDIDATES[kind] ?? [])]) {
    const tried = v.safeParse(rule, candidate);
    if (tried.success && tried.output !== otherThan) return tried.output;
  }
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
    ...Object.fromEntries(missing.map(([name, field]) => [name, exampleOf(name, field)])),
  };
}
