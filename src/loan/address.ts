/** How the loan chart's state and the address bar translate into each other. */
import { ADDRESSES } from '../../domain/loan/addresses.ts';
import type { Opened } from '../../machines/loan/events.ts';
import { loanRoute, type LoanSnapshot } from '../../machines/loan/machine.ts';
import { pageAt } from '../../machines/position.ts';
import { carried, documentsLink, emailedLink, keyFactsLink, requestedLoan } from '../search-params.ts';
import type { Translation } from '../wizard/bridge.ts';

const READ_ONCE = ['amount', 'months', 'token', 'email', 'otp'];

export const loanAddress: Translation<LoanSnapshot, Opened> = {
  isOver: ({ context }) => context.session === null && context.application.loanId === null,

  eventFor({ route, search }, isRevisit) {
    const page = pageAt(ADDRESSES, route);
    const { code, returncustomer } = carried(search);
    const { amount, months } = requestedLoan(search);
    return (
      page && {
        type: 'OPEN',
        page,
        isRevisit,
        referralCode: code,
        returnCustomer: returncustomer,
        requestedLoan: amount && months ? { amount: Number(amount), months: Number(months) } : undefined,
        documentsToken: documentsLink(search).token,
        reference: keyFactsLink(search).reference,
        emailedLink: search.otp || search.email ? emailedLink(search) : null,
      }
    );
  },

  addressOf(snapshot, current) {
    const { referralCode, returnCustomer, reference, session } = snapshot.context;
    const route = loanRoute(snapshot);
    // What a link or a calculator brought is read once. Left in the address, Back would show it to the next person.
    const read = Object.fromEntries(READ_ONCE.map((name) => [name, undefined]));
    return {
      route,
      search: {
        ...(route === current.route && { ...current.search, ...read }),
        reference: (route === ADDRESSES.keyFacts && session && reference) || undefined,
        code: referralCode ?? undefined,
        returncustomer: returnCustomer ?? undefined,
      },
    };
  },
};
