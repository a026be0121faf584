import { addDays, todayInLagos } from '../../domain/dates.ts';
import { ADDRESSES, type Page } from '../../domain/investment/addresses.ts';
import { detailsFields, investorFields, type InvestmentDetails } from '../../domain/investment/forms.ts';
import type { InvestmentCalls, InvestmentEvent, Opened } from '../../machines/investment/chart.ts';
import type { InvestmentContext } from '../../machines/investment/context.ts';
import { fromStored, toStored } from '../../machines/investment/stored.ts';
import { investmentMachine } from '../../machines/investment/machine.ts';
import { defineFlow, type EventSamples, type OutcomeSamples, type Position, type Sample } from '../flow.ts';
import { completed } from './examples.ts';
import { isPreparing, picks, prepareFile } from './files.ts';
import { declined, invalidField, NO_ANSWERS, ok, replyLost, unsupported } from './outcomes.ts';
import { APPLICANT, CAMPAIGN_CODE, isDoubting, slipIn } from './people.ts';

const { firstname, lastname, email, telephone, bvn } = APPLICANT;

export const INVESTOR = completed(investorFields, {
  title: 'Mrs',
  gender: 'female',
  firstname,
  lastname,
  email,
  telephone,
  bvn,
  referral: CAMPAIGN_CODE,
  bankcode: '011',
  accountnumber: '0000014579',
  valid_id_type: 'International Passport',
} as const);

const REFERENCE = 'IN-4T8C2-HWN6P';
const MISTYPED = { data: () => ({ investor: { ...INVESTOR, ...slipIn(investorFields) } }) };

export function note(
  investment_type: InvestmentDetails['investment_type'],
  more: Partial<InvestmentDetails> = {},
): { details: InvestmentDetails } {
  const startdate = addDays(todayInLagos(), 7);
  return {
    details: completed(detailsFields, {
      investment_type,
      amount: 200_000,
      duration: 180,
      startdate,
      repayment_type: '2' as const,
      ...more,
    }),
  };
}

/** Typing over answers that the summary has shown begins with EDIT. */
function mayType({ state, context }: Position<InvestmentContext>): boolean {
  return !state.startsWith('details') || context.details === null || context.isEdited;
}

function kindOf(details: InvestmentDetails | null): string | null {
  return details && `${details.investment_type} ${details.repayment_type}`;
}

function ask(
  label: string,
  ...asked: Parameters<typeof note>
): Sample<ReturnType<typeof note>, InvestmentContext> {
  return {
    label,
    data: () => note(...asked),
    isVariant: asked[1] !== undefined,
    when: (at) => mayType(at) || kindOf(at.context.details) === kindOf(note(...asked).details),
  };
}

function lacksFile({ picks: { account } }: InvestmentContext): boolean {
  return !account?.file || account.advice !== undefined;
}

function open(label: string, page: Page): Sample<Omit<Opened, 'type'>> {
  return {
    label,
    data: ({ state }) => (state === 'arriving' ? { page, referralCode: CAMPAIGN_CODE } : { page }),
    when: ({ state }) => Reflect.get(ADDRESSES, state.replace(/\..*/, '')) !== ADDRESSES[page],
  };
}

const events: EventSamples<InvestmentEvent, InvestmentContext> = {
  OPEN: {
    arrive: {
      ...open('Arrive at the investment form', 'details'),
      when: ({ state }) => state === 'arriving',
      isUsual: true,
    },
    summary: open('Open the address of the summary', 'summary'),
    account: open('Open the address of the account form', 'account'),
    calculator: {
      label: 'Follow START INVESTING from the calculator',
      data: () => ({ page: 'details', choice: { amount: '750000', duration: '90', repayment_type: '3' } }),
      when: ({ state }) => state === 'account.form.editing',
      isVariant: true,
    },
    done: open('Open the address of the last page', 'done'),
  },
  CALCULATE: {
    naira: { ...ask('Ask for a Fixed note of ₦200,000 for 180 days', '2'), isUsual: true },
    dollars: ask('Ask for a Dollar note', '3'),
    monthly: ask('Ask for a Flexible note that pays monthly', '1', {
      repayment_type: '1',
      duration: 365,
      amount: 1_234_567.89,
    }),
    maturity: ask('Ask for a note that pays at maturity', '2', { repayment_type: '3', duration: 90 }),
    upfront: ask('Ask for a note that pays upfront', '2', { repayment_type: '4', duration: 270 }),
  },
  PICK_FILE: picks(
    (context) => (lacksFile(context) ? 'id' : undefined),
    () => true,
  ),
  KEEP_FILE: {
    press: { label: 'Keep the earlier file', when: ({ context }) => Boolean(context.picks.account?.file) },
  },
  EDIT: { begin: { label: 'Empty a box of the form' } },
  REQUEST: {
    filled: {
      label: 'Fill in the account form',
      isUsual: true,
      data: () => ({ investor: INVESTOR }),
      when: (at) => !isPreparing(at) && !lacksFile(at.context),
    },
    slip: {
      ...MISTYPED,
      label: 'Fill in the account form, with a mistyped email',
      when: (at) => !isPreparing(at) && !lacksFile(at.context) && !at.context.doubts.email,
    },
    kept: { ...MISTYPED, label: 'Press “Keep what I typed”', when: isDoubting },
    mended: { label: 'Take the suggested email', data: () => ({ investor: INVESTOR }), when: isDoubting },
    early: {
      label: 'Fill in the account form while its file is prepared',
      data: () => ({ investor: INVESTOR }),
      when: isPreparing,
    },
  },
  ABANDON: { wait: { label: 'Leave the page alone for an hour', when: ({ state }) => state !== 'arriving' } },
  FORGET: {
    locked: { label: 'In another tab, let the loan wizard lock', when: ({ state }) => state !== 'arriving' },
  },
  BACK: { press: { label: 'Press BACK' } },
  CANCEL: { press: { label: 'Cancel' } },
  CONTINUE: { press: { label: 'Continue', isUsual: true } },
  RETRY: { press: { label: 'Try again' } },
  INVALID: { blank: { label: 'Continue with a box left empty', when: mayType } },
};

const outcomes: OutcomeSamples<InvestmentCalls, InvestmentContext> = {
  prepareFile,
  requestInvestment: {
    saved: {
      label: 'The server saves the request',
      isUsual: true,
      data: () => ok({ reference: REFERENCE }),
    },
    unsupported,
    startDate: {
      ...invalidField('startdate', 'The start date cannot be in the past'),
      label: 'The server refuses the start date',
    },
    invalid: invalidField('bvn', 'A BVN has 11 digits'),
    declined,
    replyLost,
    ...NO_ANSWERS,
  },
  findOut: {
    done: { label: 'The server did get it', data: () => ok({ was_done: true, reference: REFERENCE }) },
    notDone: { label: 'The server did not get it', isUsual: true, data: () => ok({ was_done: false }) },
    unsupported,
    ...NO_ANSWERS,
  },
};

export const investmentFlow = defineFlow(investmentMachine, {
  events,
  outcomes,
  start: 'details',
  finish: 'done.sent',
  ends: ['details', 'done'],
  routes: ADDRESSES,
  store: toStored,
  restore: fromStored,
  rules: [
    {
      name: 'Nothing is requested without the details of the investment',
      holds: ({ context }, call) => call !== 'requestInvestment' || context.details !== null,
    },
  ],
});
