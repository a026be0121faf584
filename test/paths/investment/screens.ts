/** How each state of the investment chart is recognised. */
import { todayInLagos } from '../../../domain/dates.ts';
import type { Page } from '../../../domain/investment/addresses.ts';
import { detailsFields, investorFields, type InvestmentDetails } from '../../../domain/investment/forms.ts';
import { toTheKobo } from '../../../flow/samples/sums.ts';
import { lender } from '../../../lender.config.ts';
import type { InvestmentContext } from '../../../machines/investment/context.ts';
import { accountNotice } from '../../../tools/qa/player/banks.ts';
import { NOTE_WORDS, returnsOf } from '../../../tools/qa/player/figures.ts';
import { boxes, figure, longDate, required, shortDate } from '../../../tools/qa/player/forms.ts';
import { EMAIL, HOME, PHONE, PRIVACY } from '../../../tools/qa/player/links.ts';
import {
  doubting,
  fileWords,
  FINDING_OUT,
  plus,
  withFile,
  type Look,
} from '../../../tools/qa/player/screens.ts';
import type { Screen } from '../../../tools/qa/player/script.ts';
import { ADDRESSES } from './addresses.ts';

const PROGRESS: Partial<Record<Page, string>> = {
  details: 'Step 1 of 3',
  summary: 'Step 2 of 3',
  account: 'Step 3 of 3',
};

const { minAmount, maxAmount, minDollars, maxDollars } = lender.investment;

function noteRows(note: InvestmentDetails) {
  const isDollar = note.investment_type === '3';
  return [
    `Type\t${NOTE_WORDS.type[note.investment_type]}`,
    `Amount invested\t${isDollar ? 'USD' : 'NGN'} ${figure(note.amount, 2)}`,
    `Start date\t${longDate(note.startdate)}`,
    `End date\t${longDate(returnsOf(note).end)}`,
    `Duration\t${note.duration} days`,
    `Interest payment\t${NOTE_WORDS.repayment[note.repayment_type]}`,
  ];
}

function earnings(note: InvestmentDetails) {
  const { rate, interest, tax, payouts, end } = returnsOf(note);
  const { withholdingTaxPercent } = lender.investment;
  const money = (naira: number) => `NGN ${figure(toTheKobo(naira), 2)}`;
  const last = payouts.find(({ day }) => day === end)?.interest ?? 0;
  const when = note.repayment_type === '4' ? 'at the start' : 'before maturity';
  return {
    says: [
      `Interest rate\t${rate}% a year`,
      `Interest\t${money(interest)}`,
      ...(last < interest ? [`Interest paid ${when}\t${money(interest - last)} before tax`] : []),
      `Amount on maturity\t${money(note.amount + last)} before tax`,
      `Withholding tax (${withholdingTaxPercent}%)\t${money(tax)}`,
      `You receive${last < interest ? ' in all,' : ''} after tax\t${money(note.amount + interest - tax)}`,
    ],
    alsoSays: [
      payouts
        .map((one) => shortDate(one.day) + figure(one.tax, 2) + figure(toTheKobo(one.interest - one.tax), 2))
        .join(''),
      `Your ${money(note.amount)} comes back on ${longDate(end)}.`,
    ],
  };
}

const earningsOrQuote = (note: InvestmentDetails) =>
  note.investment_type === '3' ? { says: ['Your advisor will quote one'] } : earnings(note);

const nextSteps = (note: InvestmentDetails) => [
  `how to pay the ${note.investment_type === '3' ? 'USD' : 'NGN'} ${figure(note.amount, 2)}`,
  `Your note starts on ${longDate(note.startdate)}`,
];

function requested({ result }: InvestmentContext): InvestmentDetails {
  const { type, principal, days, start, repayment } = result!.investment!;
  return {
    investment_type: type,
    amount: principal / 100,
    duration: days,
    startdate: start,
    repayment_type: repayment,
  };
}

function at(
  page: Page,
  content: (context: InvestmentContext) => Omit<Screen, 'route'>,
): Look<InvestmentContext> {
  return (context) => ({
    route: ADDRESSES[page],
    query: { code: context.referralCode },
    progress: [PROGRESS[page] ?? (context.result?.reference ? 'Request sent' : 'Not sent'), []],
    ...content(context),
  });
}

const details = at('details', (context) => ({
  heading: "Let's set up your investment",
  offers: ['CONTINUE'],
  form: {
    keptAs: 'details',
    fields: detailsFields,
    reacts: (shown) =>
      shown['Investment type'] === 'Dollar'
        ? {
            hints: { Amount: `In US dollars, from $${figure(minDollars)} to $${figure(maxDollars)}.` },
            signs: { Amount: '$' },
          }
        : { alsoSays: [`From ₦${figure(minAmount)} to ₦${figure(maxAmount)}.`] },
    holds: boxes(detailsFields, { startdate: todayInLagos(), ...context.details }),
    blank: required('Amount'),
  },
}));

const account = at('account', ({ referralCode, picks, details }) => ({
  says: fileWords(picks.account),
  alsoSays: noteRows(details!),
  links: PRIVACY,
  heading: 'Your account',
  offers: ['BACK', 'CONTINUE'],
  form: {
    keptAs: 'account',
    fields: investorFields,
    reacts: (shown) => ({ alsoSays: accountNotice(shown.Bank, shown['Account number']) }),
    holds: boxes(investorFields, { referral: referralCode ?? '' }),
    blank: required('Last name'),
  },
}));

const findingOut = (content: Partial<Screen>) => (context: InvestmentContext) => ({
  ...at(context.destination, () => content)(context),
  progress: undefined,
});

export const screens: Record<string, Look<InvestmentContext>> = {
  'details.editing': details,
  'details.invalid': details,
  summary: plus(
    at('summary', ({ details }) => ({
      heading: "Here's your investment details",
      offers: ['BACK', 'CONTINUE'],
      says: noteRows(details!),
    })),
    ({ details }) => earningsOrQuote(details!),
  ),
  'account.form.editing': account,
  'account.form.invalid': account,
  'account.form.doubting': doubting(account),
  ...withFile('account', account),
  'findingOut.asking': findingOut(FINDING_OUT.asking),
  'findingOut.unknown': findingOut(FINDING_OUT.unknown),
  'done.sent': plus(
    at('done', (context) => ({
      heading: 'All done!',
      links: HOME,
      says: [
        'Your Investment advisor will be in touch shortly.',
        `Your reference is ${context.result?.reference}`,
        'Pay nothing until then.',
        ...nextSteps(requested(context)),
        ...noteRows(requested(context)),
      ],
    })),
    (context) => earningsOrQuote(requested(context)),
  ),
  'done.notSent': at('done', () => ({
    heading: 'Your details were not sent',
    links: { ...HOME, ...EMAIL, ...PHONE },
    neverSays: ['will be in touch'],
  })),
};
