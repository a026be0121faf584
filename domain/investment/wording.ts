/** A note, what it earns and what happens next, in the same words on screen and in the mail. */
import { lender } from '../../lender.config.ts';
import { formatDate, type IsoDate } from '../dates.ts';
import { formatAmount, type Kobo } from '../money.ts';
import {
  amountAtMaturity,
  currencyOf,
  INVESTMENT_TYPES,
  REPAYMENT_TYPES,
  summaryOf,
  type Investment,
  type Returns,
} from './returns.ts';

type Row = readonly [label: string, value: string];

export const NO_PUBLISHED_RATE = 'There is no published rate for a Dollar note. Your advisor will quote one.';

export function moneyOf({ type }: Investment): (amount: Kobo) => string {
  return (amount) => `${currencyOf(type)} ${formatAmount(amount, true)}`;
}

export function noteRows(investment: Investment): Row[] {
  return [
    ['Type', INVESTMENT_TYPES[investment.type]],
    ['Amount invested', moneyOf(investment)(investment.principal)],
    ['Start date', formatDate(investment.start)],
    ['End date', formatDate(summaryOf(investment).end)],
    ['Duration', `${investment.days} days`],
    ['Interest payment', REPAYMENT_TYPES[investment.repayment]],
  ];
}

/** Interest that is paid on the way is not paid again on maturity, so each has its own line. */
export function earningRows(investment: Investment, returns: Returns, end: IsoDate): Row[] {
  const money = moneyOf(investment);
  const atMaturity = amountAtMaturity(investment.principal, returns, end);
  const paidEarlier = investment.principal + returns.interest - atMaturity;
  const when = REPAYMENT_TYPES[investment.repayment] === 'Upfront' ? 'at the start' : 'before maturity';
  return [
    ['Interest rate', `${returns.ratePercent}% a year`],
    ['Interest', money(returns.interest)],
    ...(paidEarlier > 0 ? [[`Interest paid ${when}`, `${money(paidEarlier)} before tax`] as const] : []),
    ['Amount on maturity', `${money(atMaturity)} before tax`],
    [`Withholding tax (${lender.investment.withholdingTaxPercent}%)`, money(returns.tax)],
    [`You receive${paidEarlier > 0 ? ' in all,' : ''} after tax`, money(returns.afterTax)],
  ];
}

/** An account is named only if the lender has set one for the note's currency. */
export function nextSteps(investment: Investment, reference: string): string[] {
  const account = lender.investment.payInto?.[currencyOf(investment.type)];
  const amount = moneyOf(investment)(investment.principal);
  return [
    'An advisor contacts you to confirm the terms. Pay nothing until then.',
    account
      ? `You transfer ${amount} to ${account.name}, account ${account.number} at ${account.bank}, with ${reference} as the narration. If anyone gives you another account, call us on ${lender.contact.phone} first.`
      : `The advisor tells you how to pay the ${amount}. Before you pay, call us on ${lender.contact.phone} to check the account.`,
    `Your note starts on ${formatDate(investment.start)}. If you cannot pay by then, ask the advisor for new dates.`,
  ];
}
