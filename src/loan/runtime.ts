import { createActor } from 'xstate';
import { fromDraft, toDraft } from '../../machines/loan/draft.ts';
import { loanMachine, type LoanActor } from '../../machines/loan/machine.ts';
import { httpLoanCalls, revokeToken } from '../api/loan-calls.ts';
import { httpLookups } from '../api/lookups.ts';
import { connectAddress } from '../wizard/bridge.ts';
import { inspector } from '../wizard/inspector.ts';
import { sessionStore } from '../wizard/storage.ts';
import { showToast } from '../wizard/Toasts.tsx';
import { TypedAnswers } from '../wizard/typed-answers.ts';
import type { Runtime } from '../wizard/runtime.tsx';
import { loanAddress } from './address.ts';

/** Starts the loan chart from the stored draft, and carries out what it emits. */
export function createLoanRuntime(): Runtime<LoanActor> {
  const store = sessionStore('loan');
  const typed = new TypedAnswers(store);
  const machine = loanMachine.provide({ actors: httpLoanCalls(() => typed.requestId()) });
  const actor = createActor(machine, { input: fromDraft(store.read('draft')), inspect: inspector() });

  actor.subscribe(({ context }) => store.write('draft', toDraft(context)));
  actor.on('toast', ({ toast }) => showToast(toast));
  actor.on('revokeToken', ({ token }) => revokeToken(token));
  actor.on('openWindow', ({ url }) => window.open(url, '_blank', 'noopener,noreferrer'));
  actor.on('forgetTyped', ({ page, fields }) => typed.forget(page, fields));
  actor.on('forgetPickedFile', ({ page }) => typed.keepFile(page, null));
  actor.on('forgetEverythingTyped', () => typed.forgetEverything());

  return {
    actor: actor.start(),
    typed,
    lookups: httpLookups(() => actor.getSnapshot().context.session?.token ?? null),
    connect: (router) => connectAddress(router, actor, loanAddress),
  };
}
