/** An answer that is allowed but looks like a slip is queried once, before its form is sent. */
import type { Applicant, Doubter } from '../domain/doubts.ts';
import type { Answers, Fields } from '../domain/form.ts';

export type Doubt = NonNullable<ReturnType<Doubter>> & { answer: string };

/** By field. */
export type Doubts = Partial<Record<string, Doubt>>;

interface Background {
  /** Answers that were given before, and so stand. */
  settled?: (Answers | null | undefined)[];
  applicant?: Applicant;
}

export function doubtsIn(
  fields: Fields,
  answers: Answers,
  { settled = [], applicant = {} }: Background,
): Doubts {
  const found = Object.entries(answers).flatMap(([name, answer]) => {
    const isSettled = settled.some((earlier) => earlier?.[name] === answer);
    const doubt = !isSettled && fields[name]?.doubt?.(String(answer), applicant);
    return doubt ? [[name, { ...doubt, answer: String(answer) }]] : [];
  });
  return Object.fromEntries(found);
}

export function areAnyNew(doubts: Doubts, queried: Doubts): boolean {
  return Object.entries(doubts).some(([name, doubt]) => doubt?.answer !== queried[name]?.answer);
}

export const doubting = {
  meta: { label: 'Is this right?' },
  description: 'The form asks about an answer that looks mistyped. Sending it again keeps it.',
  tags: 'doubting',
} as const;

/** Each chart says for itself what `hasNewDoubts` and `askAboutSlips` look at. */
export const whenDoubtful = (target: string) =>
  ({
    guard: 'hasNewDoubts',
    target,
    actions: 'askAboutSlips',
    description: 'An answer looks mistyped',
  }) as const;

/** Stands between a form that may wait for its file and `saving`. */
export const checking = {
  description: 'Looks for mistyped answers before the answers are sent.',
  always: [whenDoubtful('form.doubting'), { target: 'saving', description: 'Nothing to ask about' }],
} as const;
