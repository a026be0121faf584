/** What survives a reload. */
import * as v from 'valibot';
import { investmentDetailsAnswers } from '../../domain/investment-forms.ts';
import type { InvestmentContext } from './context.ts';

const VERSION = 1;

const draft = v.object({
  version: v.literal(VERSION),
  code: v.fallback(v.nullable(v.string()), null),
  // A start date that has passed drops these. The form still holds them as typed, and names the fault.
  details: v.fallback(v.nullable(investmentDetailsAnswers), null),
  result: v.fallback(v.nullable(v.object({ reference: v.nullable(v.string()) })), null),
});

export function toDraft({ code, details, result }: InvestmentContext): v.InferOutput<typeof draft> {
  return { version: VERSION, code, details, result };
}

export function fromDraft(stored: unknown): Partial<InvestmentContext> {
  const parsed = v.safeParse(draft, stored);
  if (!parsed.success) return {};
  const { code, details, result } = parsed.output;
  return { code, details, result };
}
