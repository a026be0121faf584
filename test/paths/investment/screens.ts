/** How each state of the investment chart is recognised. */
import { todayInLagos } from '../../../domain/dates.ts';
import type { Page } from '../../../domain/investment/addresses.ts';
import { detailsFields, investorFields } from '../../../domain/investment/forms.ts';
import { lender } from '../../../lender.config.ts';
import type { InvestmentContext } from '../../../machines/investment/context.ts';
import { boxes, required } from '../support/forms.ts';
import { fileWords, withFile, type Look } from '../support/screens.ts';
import type { Screen } from '../support/script.ts';
import { ADDRESSES } from './addresses.ts';

function at(
  page: Page,
  content: (context: InvestmentContext) => Omit<Screen, 'route'>,
): Look<InvestmentContext> {
  return (context) => ({
    route: ADDRESSES[page],
    query: { code: context.referralCode },
    ...content(context),
  });
}

const details = at('details', (context) => ({
  heading: "Let's set up your investment",
  offers: ['CONTINUE'],
  form: {
    keptAs: 'details',
    holds: boxes(detailsFields, { startdate: todayInLagos(), ...context.details }),
    blank: required('Amount'),
  },
}));

const account = at('account', ({ referralCode, picks }) => ({
  says: [...fileWords(picks.account), '200,000.00', 'Duration180 days'],
  heading: 'Your account',
  offers: ['BACK', 'CONTINUE'],
  form: {
    keptAs: 'account',
    holds: boxes(investorFields, { referral: referralCode ?? '' }),
    blank: required('Last name'),
  },
}));

export const screens: Record<string, Look<InvestmentContext>> = {
  'details.editing': details,
  'details.invalid': details,
  summary: at('summary', (context) => ({
    heading: "Here's your investment details",
    offers: ['BACK', 'CONTINUE'],
    says:
      context.details?.investment_type === '3'
        ? ['Amount investedUSD 200,000.00', 'Your advisor will quote one']
        : ['InterestNGN 17,753.42', 'Interest paid before maturity', 'after taxNGN 215,978.08', '180 days'],
  })),
  'account.form.editing': account,
  'account.form.invalid': account,
  ...withFile('account', account),
  'done.sent': at('done', ({ result }) => ({
    heading: 'All done!',
    says: ['Your Investment advisor will be in touch shortly.', `Your reference is ${result?.reference}`],
  })),
  'done.notSent': at('done', () => ({
    heading: 'Your details were not sent',
    says: [lender.contact.email],
    neverSays: ['will be in touch'],
  })),
};
