/** Who is here. Each address passes through one of these states, and the chart's history keeps which. */
import { ADDRESSES, type Page } from '../../../domain/loan/addresses.ts';
import { findOutFirst } from '../../unanswered.ts';
import { chart, implement } from '../chart.ts';
import { FIRST_STEP, lacksPin, tokenIn, wantsStatus } from '../progress.ts';
import { forRouting } from '../navigation/routing.ts';
import { forForgetting, forgetTheLastPerson } from './forgetting.ts';
import { forSessions } from './session.ts';

export const forWho = implement({
  guards: {
    holdsTokenWithoutPin: ({ context }) => context.session !== null && lacksPin(context),
    holdsKeyOfUnfinished: ({ context: { resumeKey } }) => Boolean(resumeKey?.hasPin && resumeKey.isUnderWay),
    hasKeyForPin: ({ context }) => context.resumeKey?.hasPin === true,
    hasKeyForStatus: ({ context }) => wantsStatus(context) && context.resumeKey?.hasPin === true,
    hasDocumentsLink: ({ context }) => context.destination === 'documents' && context.documentsToken !== null,
    // It admits a visitor to the steps, though not past the start form itself.
    hasCustomerLink: ({ context: { returnCustomer, destination } }) =>
      returnCustomer !== null && ADDRESSES[destination] !== ADDRESSES.start,
    hasReceipt: ({ context }) => context.receipt !== null,
    isBackAtReceipt: ({ context, event }) =>
      event.type === 'OPEN' && tokenIn(context.receipt?.documents_url) !== undefined,
  },
});

const wants = (page: Page) => ({ type: 'wants', params: page }) as const;

const byDocumentsLink = {
  guard: 'hasDocumentsLink',
  target: '#documents',
  description: 'The documents link',
} as const;
const toEntry = { guard: wants('entry'), target: '#entry', description: 'The entry form' } as const;
const byEmailedLink = {
  guard: wants('verify'),
  target: '#signInPage',
  description: 'The emailed link, which needs the PIN first',
} as const;

export const who = chart
  .extend(forWho)
  .extend(forRouting)
  .extend(forSessions)
  .extend(forForgetting)
  .createStateConfig({
    id: 'who',
    meta: { label: 'Who is here?' },
    description: 'Who is here. That decides where each address leads.',
    initial: 'notKnownYet',
    states: {
      asBefore: {
        id: 'routing',
        type: 'history',
        meta: { label: 'The same person' },
        description: 'Carries on from whichever of the other cards applied last.',
      },
      notKnownYet: {
        description:
          'The page has just loaded, or an account has just been made. What the browser holds decides.',
        always: [
          {
            guard: 'holdsTokenWithoutPin',
            target: 'withoutPin',
            description: 'Is signed in, and has no PIN yet',
          },
          { guard: 'holdsToken', target: 'signedIn', description: 'Is signed in' },
          {
            guard: 'holdsKeyOfUnfinished',
            target: 'locked',
            description: 'This browser remembers an unfinished application',
          },
          { target: 'nobody', description: 'This browser remembers nobody' },
        ],
      },
      nobody: {
        description: 'Nobody is signed in.',
        always: [
          { guard: 'holdsToken', target: 'notKnownYet', description: 'Has made an account since' },
          byDocumentsLink,
          findOutFirst,
          byEmailedLink,
          toEntry,
          {
            guard: 'hasKeyForStatus',
            target: '#locked',
            description: '“My application”, on a browser that remembers them',
          },
          { guard: 'wantsStatus', target: '#signInPage', description: '“My application”' },
          {
            guard: 'isBackAtReceipt',
            target: '#start.form.checkingReceipt',
            description: 'Is back at the receipt',
          },
          { guard: 'hasReceipt', target: '#start.form.receipt', description: 'Has just submitted' },
          { guard: 'hasCustomerLink', target: '#choosingPage', description: 'A returning customer’s link' },
          { target: '#start', description: 'Any other address' },
        ],
      },
      locked: {
        description: 'Someone left an application here. Nothing of it shows without their PIN.',
        always: [
          byDocumentsLink,
          byEmailedLink,
          { guard: 'hasKeyForPin', target: '#locked', description: 'Any other address' },
          { target: 'nobody', description: 'This browser no longer remembers them' },
        ],
      },
      proved: {
        meta: { label: 'Just signed in' },
        description: 'A PIN or a code has been accepted.',
        always: [
          {
            guard: 'isAnotherPerson',
            target: 'signedIn',
            actions: [forgetTheLastPerson, 'beginSession'],
            description: 'Someone else used this browser last',
          },
          { target: 'signedIn', actions: 'beginSession', description: 'Nobody else has used this browser' },
        ],
      },
      withoutPin: {
        description: 'Signed in, and must choose a PIN before anything else.',
        always: [
          { guard: 'isNotLoadedYet', target: '#opening', description: 'The application is not loaded yet' },
          { target: `#${FIRST_STEP}.choosingPin`, description: 'Any address' },
        ],
      },
      signedIn: {
        description: 'Signed in.',
        always: [
          byDocumentsLink,
          findOutFirst,
          { guard: wants('verify'), target: '#confirmingEmail', description: 'The emailed link' },
          toEntry,
          { target: '#choosingPage', description: 'Any other address' },
        ],
      },
    },
  });
