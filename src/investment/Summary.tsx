import type { ReactNode } from 'react';
import { formatDate } from '../../domain/dates.ts';
import { investmentOf } from '../../domain/investment/forms.ts';
import { INVESTMENT_TYPES, REPAYMENT_TYPES, summaryOf } from '../../domain/investment/returns.ts';
import { formatAmount, type Kobo } from '../../domain/money.ts';
import { lender } from '../../lender.config.ts';
import { StepActions } from '../wizard/Actions.tsx';
import { Card, Intro, Notice } from '../wizard/parts.tsx';
import { Rows, Figures } from '../wizard/tables.tsx';
import type { InvestmentView } from './view.ts';

export function Summary({ snapshot, send }: InvestmentView): ReactNode {
  const { details } = snapshot.context;
  if (!details) return null;
  const investment = investmentOf(details);
  const { currency, end, returns } = summaryOf(investment);
  const money = (amount: Kobo): string => `${currency} ${formatAmount(amount, true)}`;
  const paysOnTheWay = REPAYMENT_TYPES[investment.repayment] !== 'At Maturity';

  return (
    <>
      <Intro heading="Here's your investment details">
        Nothing is agreed, and no money moves, until you have spoken to an advisor.
      </Intro>
      {returns ? (
        <Card heading="What you earn">
          <Rows
            rows={[
              ['Interest rate', `${returns.ratePercent}% a year`],
              ['Interest', money(returns.interest)],
              ['Amount on maturity', money(returns.atMaturity)],
              [`Withholding tax (${lender.investment.withholdingTaxPercent}%)`, money(returns.tax)],
              ['You receive after tax', money(returns.afterTax)],
            ]}
          />
          {paysOnTheWay && (
            <Notice>These totals include the interest that is paid to you before the end date.</Notice>
          )}
        </Card>
      ) : (
        <Notice>There is no published rate for a Dollar note. Your advisor will quote one.</Notice>
      )}
      <Card heading="Your note">
        <Rows
          rows={[
            ['Type', INVESTMENT_TYPES[investment.type]],
            ['Amount invested', money(investment.principal)],
            ['Start date', formatDate(investment.start)],
            ['End date', formatDate(end)],
            ['Duration', `${investment.days} days`],
            ['Interest payment', REPAYMENT_TYPES[investment.repayment]],
          ]}
        />
      </Card>
      {returns && (
        <Card heading="Interest payouts">
          <Figures
            columns={['Date', `Tax (${currency})`, `You get (${currency})`]}
            rows={returns.payouts.map(({ date, interest, tax }) => [
              formatDate(date, 'short'),
              formatAmount(tax, true),
              formatAmount(interest - tax, true),
            ])}
          />
          <p>{`Your ${money(investment.principal)} comes back on ${formatDate(end)}.`}</p>
        </Card>
      )}
      <StepActions view={{ snapshot, send }} onClick={() => send({ type: 'CONTINUE' })} />
    </>
  );
}
