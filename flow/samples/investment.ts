import { addDays, todayInLagos } from '../../domain/dates.ts';
import type { InvestmentDetails, Investor } from '../../domain/investment-forms.ts';
import type { InvestmentCalls, InvestmentIntent, Opened } from '../../machines/investment/chart.ts';
import { ROUTES, type InvestmentContext, type Page } from '../../machines/investment/context.ts';
import { fromDraft, toDraft } from '../../machines/investment/draft.ts';
import { investmentMachine } from '../../machines/investment/machine.ts';
import { defineFlow, type EventSamples, type OutcomeSamples, type Sample } from '../flow.ts';
import { declined, invalidField, NO_ANSWERS, ok, unsupported } from './outcomes.ts';
import { ACCOUNTS, APPLICANT, CAMPAIGN_CODE, FILES } from './people.ts';

const { firstname, lastname, email, telephone, bvn } = APPLICANT;

const INVESTOR: Investor = {
  title: 'Mrs',
  gender: 'female',
  firstname,
  lastname,
  email,
  telephone,
  bvn,
  referral: CAMPAIGN_CODE,
  bankcode: ACCOUNTS.income_account_bankcode,
  accountnumber: ACCOUNTS.income_account_number,
  valid_id_type: 'International Passport',
};

function note(investment_type: InvestmentDetails['investment_type']): { details: InvestmentDetails } {
  const startdate = addDays(todayInLagos(), 7);
  return { details: { investment_type, amount: 200_000, duration: 180, startdate, repayment_type: '2' } };
}

function open(label: string, page: Page): Sample<Omit<Opened, 'type'>> {
  return {
    label,
    data: ({ state }) => (state === 'arriving' ? { page, code: CAMPAIGN_CODE } : { page }),
    when: ({ state }) => Reflect.get(ROUTES, state.replace(/\..*/, '')) !== ROUTES[page],
  };
}

const events: EventSamples<InvestmentIntent, InvestmentContext> = {
  OPEN: {
    arrive: {
      ...open('Arrive at the investment form', 'details'),
      when: ({ state }) => state === 'arriving',
      isUsual: true,
    },
    summary: open('Open the address of the summary', 'summary'),
    account: open('Open the address of the account form', 'account'),
    done: open('Open the address of the last page', 'done'),
  },
  CALCULATE: {
    naira: { label: 'Ask for a Fixed note of ₦200,000 for 180 days', isUsual: true, data: () => note('2') },
    dollars: { label: 'Ask for a Dollar note', data: () => note('3') },
  },
  REQUEST: {
    filled: {
      label: 'Fill in the account form, with an ID',
      isUsual: true,
      data: () => ({ investor: INVESTOR, file: FILES.id }),
    },
  },
  BACK: { press: { label: 'Press BACK' } },
  CANCEL: { press: { label: 'Cancel' } },
  CONTINUE: { press: { label: 'Continue', isUsual: true } },
  INVALID: { blank: { label: 'Continue with a box left empty' } },
};

const outcomes: OutcomeSamples<InvestmentCalls, InvestmentContext> = {
  requestInvestment: {
    saved: {
      label: 'The server saves the request',
      isUsual: true,
      data: () => ok({ reference: 'LF-4T8C-2HWN' }),
    },
    unsupported,
    startDate: {
      ...invalidField('startdate', 'The start date cannot be in the past'),
      label: 'The server refuses the start date',
    },
    invalid: invalidField('bvn', 'This BVN does not match your name.'),
    declined,
    ...NO_ANSWERS,
  },
};

export const investmentFlow = defineFlow(investmentMachine, {
  events,
  outcomes,
  facts: ({ context: { details, result } }) => [
    details?.investment_type,
    result && result.reference !== null,
  ],
  start: 'details',
  finish: 'done.sent',
  ends: ['details', 'done'],
  routes: ROUTES,
  store: toDraft,
  restore: fromDraft,
  rules: [
    {
      name: 'Nothing is requested without the details of the investment',
      holds: ({ context }, call) => call === null || context.details !== null,
    },
  ],
});
