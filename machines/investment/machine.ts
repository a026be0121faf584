import type { SnapshotFrom } from 'xstate';
import { ADDRESSES, type Address, type Page } from '../../domain/investment/addresses.ts';
import { INVESTMENT_STEPS } from '../../domain/investment/steps.ts';
import { calling } from '../calls.ts';
import { checking, doubting } from '../doubts.ts';
import { KEEP_FILE, pickFile, preparing, uploading, whenFileRefused } from '../files.ts';
import { formStates, INVALID } from '../form-step.ts';
import { metaOf } from '../position.ts';
import * as shared from '../unanswered.ts';
import { NEW_INVESTOR } from './context.ts';
import { investment } from './implementations.ts';

const page = (
  id: Page,
  title: string | undefined = INVESTMENT_STEPS.find(({ state }) => state === id)?.title,
) =>
  ({ id, meta: { page: id, route: ADDRESSES[id], title }, entry: { type: 'showPage', params: id } }) as const;

const BACK = { target: '#details', description: 'Presses “Back”' } as const;

const routing = investment.createStateConfig({
  id: 'routing',
  meta: { label: 'Choosing the page' },
  description: 'Decides which page the investor may see.',
  always: [
    shared.findOutFirst,
    { guard: 'wasSent', target: 'done.sent', description: 'The request was sent' },
    { guard: 'wasNotSent', target: 'done.notSent', description: 'The request could not be sent' },
    { guard: { type: 'mayShow', params: 'account' }, target: 'account', description: 'The account form' },
    { guard: { type: 'mayShow', params: 'summary' }, target: 'summary', description: 'The summary' },
    { target: 'details', description: 'The first form' },
  ],
});

const details = investment.createStateConfig({
  ...page('details'),
  description: 'Asks what to invest, for how long, and how interest is paid.',
  initial: 'editing',
  states: formStates,
  on: {
    INVALID,
    EDIT: {
      guard: 'isFirstChange',
      actions: 'markEdited',
      description: 'Changes an answer that the summary showed',
    },
    CALCULATE: { target: 'summary', actions: 'rememberDetails', description: 'Presses “Continue”' },
  },
});

const summary = investment.createStateConfig({
  ...page('summary'),
  description: 'Shows the interest, the tax and the payout dates.',
  on: { BACK, CONTINUE: { target: 'account', description: 'Presses “Continue”' } },
});

const account = investment.createStateConfig({
  ...page('account'),
  description: 'Asks who the investor is, for a bank account and for an ID.',
  initial: 'form',
  states: {
    form: {
      description: 'The account form.',
      initial: 'editing',
      states: { ...formStates, doubting },
      on: {
        INVALID,
        BACK,
        PICK_FILE: pickFile('account'),
        KEEP_FILE,
        REQUEST: { target: 'checking', actions: 'holdAnswers', description: 'Presses “Continue”' },
      },
    },
    preparing: preparing('account', 'REQUEST', 'checking'),
    checking,
    saving: {
      description: 'The server saves the request and the ID.',
      ...uploading('#findingOut'),
      invoke: {
        ...calling('requestInvestment'),
        input: ({ context: { details, investor, picks } }) => {
          if (!details || !investor) throw new Error('The request is missing a form');
          return { details, investor, file: picks.account?.file ?? null };
        },
        onDone: [
          {
            guard: 'isOk',
            target: '#done.sent',
            actions: ['rememberReference', 'forgetEverythingTyped'],
            description: 'Saved',
          },
          {
            guard: 'isUnsupported',
            target: '#done.notSent',
            actions: 'markNotSent',
            description: 'This server takes no requests',
          },
          {
            guard: 'areDetailsRefused',
            target: '#details.invalid',
            actions: 'toastProblem',
            description: 'The server refuses the first form',
          },
          whenFileRefused,
          shared.whenUnanswered,
        ],
      },
    },
  },
});

const findingOut = investment.createStateConfig({
  ...shared.findingOut,
  meta: { title: 'No answer' },
  initial: 'asking',
  states: {
    asking: {
      ...shared.asking,
      invoke: {
        ...shared.findOut,
        onDone: [
          {
            guard: 'wasDone',
            target: '#done.sent',
            actions: ['rememberReference', 'forgetEverythingTyped', 'sayWhetherItArrived'],
            description: 'The server did get it',
          },
          { guard: 'hasFailed', ...shared.whenStillUnknown },
          {
            target: '#routing',
            actions: ['sayWhetherItArrived', 'forgetUnanswered'],
            description: 'The server did not get it, or does not say',
          },
        ],
      },
    },
    unknown: { ...shared.stillUnknown, on: { RETRY: shared.ASK_AGAIN } },
  },
});

const done = investment.createStateConfig({
  ...page('done', 'All done'),
  description: 'Says what happens next.',
  initial: 'sent',
  states: {
    sent: { description: 'All done: the reference, the note, and how it is confirmed and paid for.' },
    notSent: {
      meta: { title: 'Not sent' },
      description: 'Says that the details were not sent, and how to reach an advisor.',
    },
  },
});

const forget = {
  target: '.details',
  actions: ['forgetInvestor', 'forgetEverythingTyped', 'blankScreen'],
} as const;

export const investmentMachine = investment.createMachine({
  id: 'investment',
  description: 'An investment request, from the first form to the advisor’s promise.',
  context: ({ input }) => ({ ...NEW_INVESTOR, ...input }),
  initial: 'arriving',
  states: {
    arriving: {
      meta: { label: 'Loading the site' },
      description: 'The page is loading, and its address has not been read yet.',
    },
    routing,
    details,
    summary,
    account,
    findingOut,
    done,
  },
  on: {
    OPEN: {
      target: '.routing',
      actions: ['readAddress', 'takeChoice'],
      description: 'Opens another address',
    },
    ABANDON: { ...forget, description: 'Is left for an hour, and emptied' },
    FORGET: { ...forget, description: 'The loan wizard forgets whoever was here' },
  },
});

export type InvestmentSnapshot = SnapshotFrom<typeof investmentMachine>;

export function investmentRoute(snapshot: InvestmentSnapshot): Address {
  return metaOf(snapshot)?.route ?? ADDRESSES[snapshot.context.destination];
}
