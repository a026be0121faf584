import { ADDRESSES, type Page } from '../../domain/investment/addresses.ts';
import { detailsFields } from '../../domain/investment/forms.ts';
import { otherwise, when, type Guard } from '../actions.ts';
import { calling, problemOf, type Ended } from '../calls.ts';
import {
  keepOldFile,
  markUnsent,
  pickFile,
  preparing,
  whenFileNotAccepted,
  whileUploading,
} from '../files.ts';
import { forgetEverythingTyped, formStates, INVALID, report } from '../form-step.ts';
import { chart, guard, keep, update, type InvestmentEvent, type Opened } from './chart.ts';
import type { InvestmentContext } from './context.ts';

type Sent<Type> = Extract<InvestmentEvent, { type: Type }>;

const page = (id: Page) => ({ id, meta: { page: id, route: ADDRESSES[id] } }) as const;

const readAddress = update((context, { page, referralCode }: Opened) => ({
  askedFor: page,
  referralCode: referralCode ?? context.referralCode,
  problem: null,
}));

const OPEN = { target: '#routing', actions: readAddress, description: 'Opens another address' } as const;
const BACK = { target: '#details', description: 'Goes back' } as const;

export const arriving = chart.createStateConfig({
  description: 'The page is loading, and its address has not been read yet.',
  on: { OPEN },
});

const wasSent = guard(
  'wasSent',
  (context) => context.askedFor === 'done' && Boolean(context.result?.reference),
);
const wasNotSent = guard('wasNotSent', (context) => context.askedFor === 'done' && context.result !== null);

function hasDetails({ details, isEdited }: InvestmentContext): boolean {
  return details !== null && !isEdited;
}

function mayShow(page: Page): Guard<InvestmentContext> {
  return guard(`mayShow(${page})`, (context) => context.askedFor === page && hasDetails(context));
}

export const routing = chart.createStateConfig({
  id: 'routing',
  description: 'Decides which page the investor may see.',
  always: [
    when(wasSent, '#done.sent', 'The request was sent'),
    when(wasNotSent, '#done.notSent', 'The request could not be sent'),
    when(mayShow('account'), '#account', 'The account form'),
    when(mayShow('summary'), '#summary', 'The summary'),
    otherwise('#details', 'The first form'),
  ],
});

const keepDetails = update((_, { details }: Sent<'CALCULATE'>) => ({
  details,
  isEdited: false,
  result: null,
  problem: null,
}));

const EDIT = {
  guard: guard('isFirstChange', hasDetails),
  actions: update(() => ({ isEdited: true })),
  description: 'Changes an answer that the summary showed',
} as const;

export const details = chart.createStateConfig({
  ...page('details'),
  description: 'Asks what to invest, for how long, and how interest is paid.',
  initial: 'editing',
  states: formStates,
  on: {
    OPEN,
    INVALID,
    EDIT,
    CALCULATE: { target: '#summary', actions: keepDetails, description: 'Continues' },
  },
});

export const summary = chart.createStateConfig({
  ...page('summary'),
  description: 'Shows the interest, the tax and the payout dates.',
  on: { OPEN, BACK, CONTINUE: { target: '#account', description: 'Continues' } },
});

const areDetailsRefused = guard('areDetailsRefused', (_, event: Ended) =>
  Object.keys(problemOf(event)?.errors ?? {}).some((name) => name in detailsFields),
);

const holdInvestor = update((_, { investor }: Sent<'REQUEST'>) => ({ investor }));
const noteNotSent = update(() => ({ result: { reference: null } }));

const keepReference = keep((_, { reference }: { reference: string }) => ({
  result: { reference },
  details: null,
  investor: null,
  picks: {},
}));

export const account = chart.createStateConfig({
  ...page('account'),
  description: 'Asks who the investor is, for a bank account and for an ID.',
  initial: 'form',
  states: {
    form: {
      description: 'The account form.',
      initial: 'editing',
      states: formStates,
      on: {
        OPEN,
        INVALID,
        BACK,
        PICK_FILE: pickFile('account'),
        KEEP_FILE: keepOldFile('account'),
        REQUEST: { target: 'saving', actions: holdInvestor, description: 'Continues' },
      },
    },
    preparing: preparing('account', 'REQUEST', holdInvestor),
    saving: {
      description: 'The server saves the request and the ID.',
      ...whileUploading('#account.form', markUnsent('account')),
      invoke: {
        ...calling('requestInvestment'),
        input: ({ context: { details, investor, picks } }) => {
          if (!details || !investor) throw new Error('The request is missing a form');
          return { details, investor, file: picks.account?.file ?? null };
        },
        onDone: [
          when('isOk', '#done.sent', 'Saved', [keepReference, forgetEverythingTyped]),
          when('isUnsupported', '#done.notSent', 'This server takes no requests', noteNotSent),
          when(areDetailsRefused, '#details.invalid', 'The server refuses the first form', report),
          ...whenFileNotAccepted('account'),
        ],
      },
    },
  },
});

export const done = chart.createStateConfig({
  ...page('done'),
  description: 'Says what happens next.',
  initial: 'sent',
  states: {
    sent: { description: 'All done: an advisor will be in touch.' },
    notSent: { description: 'Says that the details were not sent, and how to reach an advisor.' },
  },
  on: { OPEN },
});
