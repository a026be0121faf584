/** Finds what each field can say, by trying wrong answers on its rule. */
import * as v from 'valibot';
import { addDays, todayInLagos } from '../../../domain/dates.ts';
import type { Field } from '../../../domain/fields.ts';
import { askedIn, questionsOf, ruleOf } from '../../../domain/form.ts';
import { fieldErrors } from '../../../domain/rules.ts';
import type { ExplorerData } from '../../../flow/flow.ts';
import { exampleOf } from '../../../flow/samples/examples.ts';

export interface FieldMessage {
  /** The control's name. */
  name: string;
  label: string;
  text: string;
  /** The whole form, with this one answer wrong. */
  typed: Record<string, string>;
}

function wrongAnswers({ kind, options }: Field): string[] {
  const inDays = (days: number): string => addDays(todayInLagos(), days);
  if (options || kind === 'bank' || kind === 'tickBox') return [];
  if (kind === 'date')
    return ['', '1990', '90-1-5', '1990-02-30', '1800-01-01', ...[-400, 1, 800].map(inDays)];
  const figures = ['0', '1', '99', '250100', '12345678901', '1234567890123'];
  return ['', ...figures, 'plenty', '250.000', '$250,000', '+44 7700 900123', 'a'.repeat(301), 'Ada\u0007'];
}

export function fieldMessagesOf({
  fields,
  rule = ruleOf(fields),
}: ExplorerData['forms'][number]): FieldMessage[] {
  const questions = questionsOf(fields);
  const usual = Object.fromEntries(questions.map(([key, field]) => [key, String(exampleOf(field) ?? '')]));
  return questionsOf(askedIn(fields)).flatMap(([key, field]) =>
    wrongAnswers(field).flatMap((wrong) => {
      const typed = { ...usual, [key]: wrong };
      const text = fieldErrors(v.safeParse(rule, typed).issues ?? [])[key];
      return text ? { name: field.controlName ?? key, label: field.label, text, typed } : [];
    }),
  );
}
