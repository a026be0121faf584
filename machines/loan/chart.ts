import { assign, emit, enqueueActions, setup } from 'xstate';
import { problemOf, valueOf } from '../calls.ts';
import type { RouteMeta } from '../position.ts';
import { INVALID_FORM } from '../toasts.ts';
import { SLOW_UPLOAD_MS } from '../uploading.ts';
import { loanCalls } from './calls.ts';
import { NO_APPLICATION, type LoanContext } from './context.ts';
import { expectEvent, type LoanEffect, type LoanEvent } from './events.ts';
import { guards } from './guards.ts';
import type { Page } from './pages.ts';
import { furthestStep, knownEmail } from './progress.ts';
import * as update from './updates.ts';

const { amend } = update;

export const DELAYS = { welcomePause: 700, slowUpload: SLOW_UPLOAD_MS, countdown: 5000 } as const;

/** The vocabulary that the steps are written in. */
export const chart = setup({
  types: {} as {
    context: LoanContext;
    input: Partial<LoanContext>;
    events: LoanEvent;
    emitted: LoanEffect;
    meta: RouteMeta;
    tags: 'busy';
  },
  actors: loanCalls,
  delays: DELAYS,
  guards,
  actions: {
    show: assign((_, page: Page) => ({ page, problem: null })),
    readAddress: assign(update.readAddress),
    aimPastSignIn: assign(({ context: { page } }) => ({
      page: page === 'start' || page === 'verify' ? 'personal' : page,
    })),
    aimAfterReview: assign({ page: ({ context }) => (context.returnToPreview ? 'preview' : 'personal') }),
    aimAtFurthestStep: assign({ page: ({ context }) => furthestStep(context.application) }),
    aimAtChange: assign({ page: ({ event }) => expectEvent(event, 'CHANGE').page, returnToPreview: true }),
    arriveAtPreview: assign({ returnToPreview: false }),
    keepWish: enqueueActions(({ event, enqueue }) => {
      const { wish } = expectEvent(event, 'OPEN', 'APPLY');
      if (!wish) return;
      enqueue.assign({ wish });
      enqueue.emit({ type: 'forgetTyped', page: 'employment', fields: ['loan_amount', 'loan_tenor'] });
    }),

    warnInvalid: emit(INVALID_FORM),
    keepProblem: assign({ problem: ({ event }) => problemOf(event) }),
    forgetProblem: assign({ problem: null }),
    announceProblem: enqueueActions(({ context: { problem }, enqueue }) => {
      if (problem) enqueue.emit({ type: 'toast', toast: problem.toast });
    }),
    announceSuccess: emit(({ event }) => {
      const { output } = expectEvent(
        event,
        'xstate.done.actor.createPaymentAccount',
        'xstate.done.actor.emailCode',
      );
      return {
        type: 'toast' as const,
        toast: { tone: 'success' as const, message: valueOf(output).message || 'Done' },
      };
    }),

    keepApplicant: assign({ applicant: ({ event }) => expectEvent(event, 'START').answers }),
    keepNewAccount: assign(update.keepNewAccount),
    dropSession: assign({ session: null }),
    holdCorrections: assign({ corrections: ({ event }) => expectEvent(event, 'CORRECT').answers }),
    keepCorrections: assign(update.keepCorrections),
    askForDetails: assign({ needsDetails: true }),
    recallEmail: assign({ signInEmail: ({ context }) => knownEmail(context) }),
    keepEmail: assign(({ event }) => {
      const asked = expectEvent(event, 'SIGN_IN', 'VERIFY', 'START_AFRESH', 'EMAIL_CODE', 'HAVE_CODE');
      return { signInEmail: 'email' in asked ? asked.email : asked.answers.email };
    }),
    turnOffCodes: assign({ canEmailCodes: false }),
    keepSession: enqueueActions(({ context, enqueue }) => {
      if (update.isAnotherAccount(context)) enqueue.emit({ type: 'forgetEverythingTyped' });
      enqueue.assign(update.keepSession);
    }),
    reset: enqueueActions(({ context: { session }, enqueue }) => {
      if (session) enqueue.emit({ type: 'revokeToken', token: session.token });
      enqueue.assign(update.reset);
    }),
    forgetEverythingTyped: emit({ type: 'forgetEverythingTyped' }),
    forgetTypedHere: enqueueActions(({ context: { page }, enqueue }) => {
      enqueue.emit({ type: 'forgetTyped', page });
      enqueue.emit({ type: 'forgetPickedFile', page });
    }),

    keepStarted: assign(update.keepStarted),
    keepDetails: assign(update.keepDetails),
    trustLink: assign({
      application: ({ context }) => ({ ...NO_APPLICATION, loanId: context.returnCustomer }),
    }),
    dropLink: enqueueActions(({ enqueue }) => {
      const message =
        'That link is for an application that is not yours or is already submitted, so we left it out.';
      enqueue.emit({ type: 'toast', toast: { tone: 'warning', message } });
      enqueue.assign({ returnCustomer: null });
    }),
    dropApplication: assign({ application: NO_APPLICATION, returnCustomer: null }),
    markBehind: assign(({ context }) => amend(context, { isBehind: true })),

    holdAnswers: assign({ pending: update.pendingChanges }),
    keepSaved: enqueueActions(({ context: { page }, event, enqueue }) => {
      enqueue.assign(update.keepSaved);
      enqueue.emit({ type: 'forgetTyped', page });
      if (update.savedRevision(event) !== null) enqueue.emit({ type: 'forgetPickedFile', page });
    }),

    keepOffer: assign(update.keepOffer),
    clearOffer: assign(({ context }) => amend(context, { ceiling: null, quote: null, accepted: null })),
    keepAdjustment: assign({ adjustment: ({ event }) => expectEvent(event, 'ADJUST').wish }),
    keepQuote: assign(({ context, event }) =>
      amend(context, { quote: valueOf(expectEvent(event, 'xstate.done.actor.recalculate').output) }),
    ),
    returnToAccepted: assign(({ context }) =>
      amend(context, { quote: context.application.accepted ?? context.application.quote }),
    ),

    keepReceipt: assign({
      receipt: ({ event }) => valueOf(expectEvent(event, 'xstate.done.actor.submit').output),
    }),
    dropReceipt: assign({ receipt: null }),
    openRedirect: enqueueActions(({ context: { receipt }, enqueue }) => {
      if (receipt?.redirect_url) enqueue.emit({ type: 'openWindow', url: receipt.redirect_url });
    }),
    noteUpload: assign({ uploadingKind: ({ event }) => expectEvent(event, 'UPLOAD').kind }),
    keepDocuments: assign({
      documents: ({ event }) =>
        valueOf(
          expectEvent(event, 'xstate.done.actor.fetchDocuments', 'xstate.done.actor.uploadDocument').output,
        ),
    }),
  },
});
