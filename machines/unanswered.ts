/** A call that changes something, and gets no answer, may have been carried out. Both charts treat it like this. */
import { assign, enqueueActions } from 'xstate';
import type { Found } from '../domain/contract/find-out.ts';
import { calling, problemOf, replyTo, succeeded, waiting, type Call, type CallEnded } from './calls.ts';
import type { FormEffect } from './form-step.ts';
import { sharedBy } from './shared.ts';

/** Set from the moment that such a call begins, so that it outlasts a reload. */
export interface Unanswered<Page extends string = string> {
  page: Page;
  /** How many tries have had no answer. */
  tries: number;
  /** What the applicant has done about it since. */
  since?: 'typed' | 'undone' | undefined;
}

interface Context {
  destination: string;
  unanswered: Unanswered | null;
  hasAddedCalls?: boolean;
}

type FindingOutEnded = CallEnded<{ findOut: Call<unknown, Found> }>;

const SENT_FROM: Partial<Record<string, string>> = {
  offer: 'your choice of loan',
  preview: 'your application',
  documents: 'that change to your documents',
  status: 'your decision',
};

export function whatWasSent(unanswered: Unanswered | null): string {
  return SENT_FROM[unanswered?.page ?? ''] ?? 'your answers';
}

export const forUnanswered = sharedBy<Context, FindingOutEnded, FormEffect>()({
  guards: {
    hasUnanswered: ({ context }) => context.unanswered !== null,
    wasDone: ({ event }) => succeeded(event) && replyTo(event, 'findOut').was_done,
  },
  actions: {
    noteTry: assign(({ context: { destination, unanswered } }) => ({
      unanswered: { page: destination, tries: (unanswered?.tries ?? 0) + 1 },
    })),
    // A success overtakes the earlier tries. A refusal says nothing of them, unless it is all that the server can say.
    noteOutcome: assign(({ context: { unanswered, hasAddedCalls }, event }) => {
      if (!unanswered || (!succeeded(event) && (problemOf(event)?.kind ?? 'failed') === 'failed')) return {};
      const tries = succeeded(event) || hasAddedCalls === false ? 0 : unanswered.tries - 1;
      return { unanswered: tries > 0 ? { ...unanswered, tries } : null };
    }),
    sayWhetherItArrived: enqueueActions(({ context: { unanswered }, event, enqueue }) => {
      if (!succeeded(event)) return;
      const what = whatWasSent(unanswered);
      if (replyTo(event, 'findOut').was_done)
        enqueue.emit({ type: 'toast', toast: { tone: 'success', message: `We did get ${what}.` } });
      // The server speaks only of the last try.
      else if (unanswered?.tries === 1)
        enqueue.emit({ type: 'toast', toast: { tone: 'warning', message: `We did not get ${what}.` } });
    }),
    forgetUnanswered: assign({ unanswered: null }),
  },
});

/** A state that waits for such a call spreads this, in place of `waiting`. */
export const changing = { ...waiting, entry: 'noteTry', exit: 'noteOutcome' } as const;

/** Where there is nothing to carry on with meanwhile, the chart finds out at once. */
export const whenUnanswered = {
  target: '#findingOut',
  actions: 'toastProblem',
  description: 'No answer, so it may have been carried out',
} as const;

/** Comes first wherever a move would leave the page. */
export const findOutFirst = {
  guard: 'hasUnanswered',
  target: '#findingOut',
  description: 'Would move on, but what was last sent has had no answer',
} as const;

/** A form stays in use, since sending it again overtakes the try. Its state at rest takes `always: orUnanswered`. */
export const unanswered = {
  description:
    'It is not known whether the server has this, and the page says so. Sending it again settles that.',
  tags: 'unanswered',
} as const;

export const orUnanswered = {
  ...findOutFirst,
  target: 'unanswered',
  description: 'What was last sent has had no answer',
} as const;

export const findingOut = {
  id: 'findingOut',
  description: 'It is not known whether the server got what was sent, so nothing else happens until it is.',
} as const;

export const asking = {
  description: 'The server says whether it did the work.',
  ...waiting,
} as const;

export const findOut = calling('findOut');

export const stillUnknown = {
  description: 'The server could not be asked. The page says that, and no more.',
} as const;
export const whenStillUnknown = { target: 'unknown', description: 'No answer again' } as const;
export const ASK_AGAIN = { target: 'asking', description: 'Presses “Try again”' } as const;
