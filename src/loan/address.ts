/** How the loan chart's state and the address bar translate into each other. */
import type { Wish } from '../../machines/loan/context.ts';
import type { Opened } from '../../machines/loan/events.ts';
import { loanRoute, type LoanSnapshot } from '../../machines/loan/machine.ts';
import { ROUTES } from '../../machines/loan/pages.ts';
import { pageAt } from '../../machines/position.ts';
import type { Search, Translation } from '../wizard/bridge.ts';

/** A calculator's APPLY NOW puts its choice in the link. */
function wishIn(search: Search): Wish | undefined {
  const wish = { amount: Number(search.amount), months: Number(search.months) };
  return Object.values(wish).every((figure) => Number.isFinite(figure) && figure > 0) ? wish : undefined;
}

export const loanAddress: Translation<LoanSnapshot, Opened> = {
  eventFor({ route, search }, isRevisit) {
    const page = pageAt(ROUTES, route);
    return (
      page && {
        type: 'OPEN',
        page,
        isRevisit,
        code: search.code || undefined,
        returnCustomer: search.returncustomer || undefined,
        wish: wishIn(search),
        documentsToken: search.token,
      }
    );
  },

  addressOf(snapshot, current) {
    const route = loanRoute(snapshot);
    const { page, code, returnCustomer, documentsToken } = snapshot.context;
    // A page keeps its own query, such as the emailed code, but a wish is read only once.
    const own = route === current.route ? { ...current.search, amount: undefined, months: undefined } : {};
    // Back during a call returns here from another address, and a reload must still find the token.
    const token = page === 'documents' ? (documentsToken ?? undefined) : undefined;
    return {
      route,
      search: { ...own, token, code: code ?? undefined, returncustomer: returnCustomer ?? undefined },
    };
  },
};
