import { createActor } from 'xstate';
import type { Opened } from '../../machines/investment/chart.ts';
import { ROUTES } from '../../machines/investment/context.ts';
import { fromDraft, toDraft } from '../../machines/investment/draft.ts';
import {
  investmentMachine,
  investmentRoute,
  type InvestmentActor,
  type InvestmentSnapshot,
} from '../../machines/investment/machine.ts';
import { pageAt } from '../../machines/position.ts';
import { httpInvestmentCalls } from '../api/investment-calls.ts';
import { httpLookups } from '../api/lookups.ts';
import { connectAddress, type Translation } from '../wizard/bridge.ts';
import { inspector } from '../wizard/inspector.ts';
import { sessionStore } from '../wizard/storage.ts';
import { showToast } from '../wizard/Toasts.tsx';
import { TypedAnswers } from '../wizard/typed-answers.ts';
import type { Runtime } from '../wizard/runtime.tsx';

const address: Translation<InvestmentSnapshot, Opened> = {
  eventFor({ route, search }) {
    const page = pageAt(ROUTES, route);
    return page && { type: 'OPEN', page, code: search.code || undefined };
  },
  addressOf: (snapshot, { search }) => ({
    route: investmentRoute(snapshot),
    search: { code: snapshot.context.code ?? undefined, returncustomer: search.returncustomer },
  }),
};

/** Starts the investment chart from the stored draft, and carries out what it emits. */
export function createInvestmentRuntime(): Runtime<InvestmentActor> {
  const store = sessionStore('investment');
  const typed = new TypedAnswers(store);
  const machine = investmentMachine.provide({ actors: httpInvestmentCalls(() => typed.requestId()) });
  const actor = createActor(machine, { input: fromDraft(store.read('draft')), inspect: inspector() });

  actor.subscribe(({ context }) => store.write('draft', toDraft(context)));
  actor.on('toast', ({ toast }) => showToast(toast));
  actor.on('forgetEverythingTyped', () => typed.forgetEverything());

  return {
    actor: actor.start(),
    typed,
    lookups: httpLookups(() => null),
    connect: (router) => connectAddress(router, actor, address),
  };
}
