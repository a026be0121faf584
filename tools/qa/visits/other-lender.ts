import { lender } from '../../../lender.config.ts';

/** Gives the lender what the fixture lacks. What it returns puts that back. */
export function chargeFees(): () => void {
  const [loan, investment] = [{ ...lender.loan }, { ...lender.investment }];
  Object.assign(lender.loan, { interest: 'reducing', fees: [{ name: 'Search fee', amount: 2000 }] });
  Object.assign(lender.investment, {
    payInto: { NGN: { bank: 'Example Bank', name: 'Example Ltd', number: '0123456789' } },
  });
  return () => {
    Object.assign(lender.loan, loan);
    Object.assign(lender.investment, { payInto: undefined }, investment);
  };
}
