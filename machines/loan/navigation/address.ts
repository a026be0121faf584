/** How an address is read. */
import { assertEvent, assign, enqueueActions } from 'xstate';
import { ADDRESSES } from '../../../domain/loan/addresses.ts';
import { chart, implement, type Now } from '../chart.ts';
import type { LoanContext } from '../context.ts';
import { FIRST_STEP } from '../progress.ts';

function addressIn({ context, event }: Now): Partial<LoanContext> & Pick<LoanContext, 'destination'> {
  assertEvent(event, 'OPEN');
  // A link's secret is taken out of the address, so a reload or Back brings none.
  const emailedLink = event.page === 'verify' ? (event.emailedLink ?? context.emailedLink) : null;
  return {
    destination: event.page === 'start' && event.isRevisit ? 'startDetails' : event.page,
    changingFrom: null,
    referralCode: event.referralCode ?? context.referralCode,
    // An old history entry may still carry a loan id that has since been dropped or submitted.
    returnCustomer: (event.isRevisit ? undefined : event.returnCustomer) ?? context.returnCustomer,
    documentsToken: event.documentsToken ?? context.documentsToken,
    reference: event.reference ?? null,
    emailedLink,
    signInEmail: emailedLink?.email ?? null,
    problem: null,
  };
}

export const forAddresses = implement({
  actions: {
    readAddress: assign(addressIn),
    // A reload in the middle of a change from the preview still leads back there.
    readFirstAddress: assign((now) => {
      const [address, { destination, changingFrom }] = [addressIn(now), now.context];
      const isSameChange = changingFrom && ADDRESSES[destination] === ADDRESSES[address.destination];
      return { ...address, ...(isSameChange && { destination, changingFrom }) };
    }),
    rememberRequestedLoan: enqueueActions(({ event, enqueue }) => {
      assertEvent(event, ['OPEN', 'APPLY']);
      if (!event.requestedLoan) return;
      enqueue.assign({ requestedLoan: event.requestedLoan });
      enqueue.emit({ type: 'forgetTyped', page: 'entry' });
      enqueue.emit({ type: 'forgetTyped', page: 'employment', fields: ['loan_amount', 'loan_tenor'] });
    }),
    // Someone who is signed in has no more use for the start form.
    skipStartForm: assign(({ context: { destination } }) =>
      destination === 'start' ? { destination: FIRST_STEP } : {},
    ),
  },
});

export const OPEN = {
  target: '#routing',
  actions: ['readAddress', 'rememberRequestedLoan'],
  description: 'Opens another address',
} as const;

export const arriving = chart.extend(forAddresses).createStateConfig({
  meta: { label: 'Loading the site' },
  description: 'The page is loading, and its address has not been read yet.',
  on: { OPEN: { ...OPEN, actions: ['readFirstAddress', 'rememberRequestedLoan'] } },
});
