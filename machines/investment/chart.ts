import { assertEvent, assign, emit, enqueueActions, setup } from 'xstate';
import {
  investmentDetailsFields,
  type InvestmentDetails,
  type Investor,
} from '../../domain/investment-forms.ts';
import { call, endedAs, problemOf, valueOf, type Finished } from '../calls.ts';
import type { RouteMeta } from '../position.ts';
import { INVALID_FORM, type ToastEffect } from '../toasts.ts';
import { SLOW_UPLOAD_MS } from '../uploading.ts';
import type { InvestmentContext, Page } from './context.ts';

const calls = {
  requestInvestment: call<
    { details: InvestmentDetails | null; investor: Investor; file: File | null },
    { reference: string }
  >(),
};

export type InvestmentCalls = typeof calls;

export interface Opened {
  type: 'OPEN';
  page: Page;
  code?: string | undefined;
}

/** What a person can do. */
export type InvestmentIntent =
  | Opened
  | { type: 'CALCULATE'; details: InvestmentDetails }
  | { type: 'REQUEST'; investor: Investor; file: File | null }
  | { type: 'BACK' }
  | { type: 'CANCEL' }
  | { type: 'CONTINUE' }
  | { type: 'INVALID' };

/** The vocabulary that the steps are written in. */
export const chart = setup({
  types: {} as {
    context: InvestmentContext;
    input: Partial<InvestmentContext>;
    events: InvestmentIntent | Finished<InvestmentCalls>;
    emitted: ToastEffect | { type: 'forgetEverythingTyped' };
    meta: RouteMeta;
    tags: 'busy';
  },
  actors: calls,
  delays: { slowUpload: SLOW_UPLOAD_MS },
  guards: {
    mayShow: ({ context }, page: Page) => context.wanted === page && context.details !== null,
    wasSent: ({ context }) => context.wanted === 'done' && Boolean(context.result?.reference),
    wasNotSent: ({ context }) => context.wanted === 'done' && context.result !== null,
    isOk: ({ event }) => endedAs(event, 'ok'),
    isUnsupported: ({ event }) => endedAs(event, 'unsupported'),
    isRefused: ({ event }) => endedAs(event, 'refused'),
    areDetailsRefused: ({ event }) =>
      Object.keys(problemOf(event)?.errors ?? {}).some((name) => name in investmentDetailsFields.entries),
  },
  actions: {
    readAddress: assign(({ context, event }) => {
      assertEvent(event, 'OPEN');
      return { wanted: event.page, code: event.code ?? context.code, problem: null };
    }),
    keepDetails: assign(({ event }) => {
      assertEvent(event, 'CALCULATE');
      return { details: event.details, result: null, problem: null };
    }),
    warnInvalid: emit(INVALID_FORM),
    report: enqueueActions(({ event, enqueue }) => {
      const problem = problemOf(event);
      enqueue.assign({ problem });
      if (problem) enqueue.emit({ type: 'toast', toast: problem.toast });
    }),
    keepReference: enqueueActions(({ event, enqueue }) => {
      assertEvent(event, 'xstate.done.actor.requestInvestment');
      enqueue.assign({ result: valueOf(event.output), details: null });
      enqueue.emit({ type: 'forgetEverythingTyped' });
    }),
    noteNotSent: assign({ result: { reference: null } }),
  },
});
