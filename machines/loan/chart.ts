/** The loan chart's types, and the guards and actions that many of its parts use. A part's own are in its file. */
import { assign, enqueueActions, raise, setup, type EventObject } from 'xstate';
import type { Answers } from '../../domain/form.ts';
import { ADDRESSES, type Address, type Page } from '../../domain/loan/addresses.ts';
import { FORM_STEPS } from '../../domain/loan/progress.ts';
import { startFields } from '../../domain/loan/start.ts';
import { replyTo, type CallEnded } from '../calls.ts';
import { areAnyNew, doubtsIn, type Doubts } from '../doubts.ts';
import { forFiles, SLOW_UPLOAD_MS, withoutAdvice } from '../files.ts';
import { forForms, type Tag } from '../form-step.ts';
import type { PageMeta } from '../position.ts';
import type { Params } from '../shared.ts';
import { forUnanswered } from '../unanswered.ts';
import { loanCalls, type LoanCalls } from './calls.ts';
import type { LoanContext, Shown } from './context.ts';
import type { LoanEffect, LoanEvent } from './events.ts';

export const DELAYS = {
  welcomePause: 700,
  slowUpload: SLOW_UPLOAD_MS,
  countdown: 5000,
  newsPause: 30_000,
} as const;

/** What the prompts of the sign-in dialog and pages have in common. */
type PromptTag = 'wrong' | 'sendingCode' | 'choosingPin';

interface LoanTypes {
  context: LoanContext;
  input: Partial<LoanContext>;
  events: LoanEvent | CallEnded<LoanCalls> | { type: 'raised.signInNeeded' };
  emitted: LoanEffect;
  meta: PageMeta<Shown, Address>;
  tags: Tag | 'welcomeBack' | 'conflict' | 'unpriced' | 'asking' | PromptTag;
}

/** What a guard or an action is given. */
export interface Now {
  context: LoanContext;
  event: LoanTypes['events'];
}

const ALL_FIELDS = Object.assign({}, startFields, ...FORM_STEPS.map(({ fields }) => fields));

/** A form that waited for its file has left its answers in the context. A PIN never goes there. */
function doubtsOf({
  context,
  event,
}: {
  context: LoanContext;
  event: EventObject & { answers?: Answers };
}): Doubts {
  const { applicant, signInEmail, emailedLink, application, earlierAnswers } = context;
  const saved = FORM_STEPS.map(({ id }) => application[id] ?? earlierAnswers[id]);
  const settled = [applicant, emailedLink, { email: signInEmail ?? undefined }, ...saved];
  return doubtsIn(ALL_FIELDS, event.answers ?? context.answers, { settled, applicant });
}

export const chart = setup({ types: {} as LoanTypes, actors: loanCalls, delays: DELAYS })
  .extend(forForms)
  .extend(forFiles)
  .extend(forUnanswered)
  .extend({
    guards: {
      holdsToken: ({ context }) => context.session !== null,
      hasAddedCalls: ({ context }) => context.hasAddedCalls,
      hasNewDoubts: (now) => areAnyNew(doubtsOf(now), now.context.doubts),
    },
    actions: {
      goTo: assign((_, destination: Page) => ({ destination })),
      showPage: assign(({ context }, destination: Page) => ({
        destination,
        problem: null,
        picks: withoutAdvice(context.picks),
      })),
      openSignInDialog: raise({ type: 'raised.signInNeeded' }),
      stopUsingOptionalCalls: assign({ hasAddedCalls: false }),
      askAboutSlips: assign((now) => ({ doubts: doubtsOf(now) })),
      toastServerMessage: enqueueActions(({ event, enqueue }) => {
        const reply = replyTo(event, 'createPaymentAccount', 'emailCode', 'verifyCode');
        const tone = 'is_limited' in reply && reply.is_limited ? 'warning' : 'success';
        enqueue.emit({ type: 'toast', toast: { tone, message: reply.message || 'Done' } });
      }),
    },
  });

type Implementations<Actions extends Params, Guards extends Params> = Parameters<
  typeof chart.extend<Actions, Guards>
>[0];

/** A part's named guards and actions. It extends `chart` with them for its own states, and machine.ts with all. */
export function implement<
  Actions extends Params = Record<never, never>,
  Guards extends Params = Record<never, never>,
>(implementations: Implementations<Actions, Guards>): Implementations<Actions, Guards> {
  return implementations;
}

/** Routing then decides whether they may. */
export const goTo = (page: Page) => ({ type: 'goTo', params: page }) as const;

/** Routing turns the last page into the furthest that is allowed. */
export const goToWhereTheyLeftOff = goTo('preview');

export const page = (id: Page & Shown, title: string) =>
  ({ id, meta: { page: id, route: ADDRESSES[id], title }, entry: { type: 'showPage', params: id } }) as const;

/** The page comes to rest first, because that is what the dialog closes onto. */
export const whenSignedOut = (rest: string) =>
  ({
    guard: 'isSignedOut',
    target: rest,
    actions: ['toastProblem', 'openSignInDialog'],
    description: 'The sign-in has expired',
  }) as const;
