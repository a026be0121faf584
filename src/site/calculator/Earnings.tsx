import { useId, type ReactNode } from 'react';
import { todayInLagos } from '../../../domain/dates.ts';
import { describeLimits, limitsIn } from '../../../domain/investment/limits.ts';
import {
  amountAtMaturity,
  INVESTMENT_TYPES,
  REPAYMENT_TYPES,
  summaryOf,
  type Investment,
} from '../../../domain/investment/returns.ts';
import { formatKobo, toKobo } from '../../../domain/money.ts';
import { count } from '../../../domain/words.ts';
import { lender } from '../../../lender.config.ts';
import breakdown from '../../ui/CostBreakdown.module.css';
import { Definitions, type Definition } from '../../ui/Definitions.tsx';
import { InvestLink } from '../parts/actions.tsx';
import { useRemembered } from '../use-remembered.ts';
import styles from './Calculator.module.css';
import { readAmount, useChoice } from './choice.ts';
import dial from './Dial.module.css';
import { Dial, IS_PRERENDERED } from './Dial.tsx';

const { durationsInDays, withholdingTaxPercent } = lender.investment;

const AMOUNTS = limitsIn(lender.investment).NGN;
/** Over the whole range, a thumb could not tell the usual amounts apart. */
const SLIDER = { min: AMOUNTS.min, max: Math.min(AMOUNTS.max, AMOUNTS.min * 50), step: 50_000 };
const OPENING = Math.min(AMOUNTS.min * 5, SLIDER.max);

/** One of a few values, and the control that picks it. */
function usePick<Value extends string | number>(
  label: string,
  values: readonly Value[],
  opening: Value,
  nameOf: (value: Value) => string,
): [Value, ReactNode] {
  const id = useId();
  const [text, pick] = useRemembered(label, String(opening));
  const picked = values.find((value) => String(value) === text) ?? opening;
  const control = (
    <div className={dial.dial}>
      <label htmlFor={id}>{label}</label>
      <select id={id} name={label} value={picked} onChange={({ target }) => pick(target.value)}>
        {values.map((value) => (
          <option key={value} value={value}>
            {nameOf(value)}
          </option>
        ))}
      </select>
    </div>
  );
  return [picked, control];
}

function Breakdown({ investment }: { investment: Investment }): ReactNode {
  const { end, returns } = summaryOf(investment);
  if (!returns) return null;
  const money = (amount: number): string => formatKobo(amount, true);
  const payments = returns.payouts.map(({ interest, tax }) => interest - tax);
  // Months differ in length, and so do their payments.
  const each = [...new Set([Math.min(...payments), Math.max(...payments)])].map(money).join(' to ');
  const rows: Definition[] = [
    [`Interest at ${returns.ratePercent}% a year`, money(returns.interest)],
    [`Withholding tax (${withholdingTaxPercent}%)`, money(returns.tax)],
    [payments.length > 1 ? `Each of ${payments.length} payments, after tax` : 'One payment, after tax', each],
    ['Amount on maturity, before tax', money(amountAtMaturity(investment.principal, returns, end))],
    ['You receive in all, after tax', money(returns.afterTax)],
  ];
  return (
    <div className={breakdown.breakdown}>
      <dl className={breakdown.headline} aria-live="polite" aria-atomic="true">
        <dt>You earn, after tax</dt>
        <dd>{money(returns.interest - returns.tax)}</dd>
      </dl>
      <Definitions className={breakdown.rows} rows={rows} />
    </div>
  );
}

/** What a naira note would earn. */
export function Earnings(): ReactNode {
  const amount = useChoice('note amount', OPENING, AMOUNTS, readAmount);
  const [type, typeControl] = usePick('Note', ['1', '2'] as const, '2', (one) => INVESTMENT_TYPES[one]);
  const [days, daysControl] = usePick('Duration', durationsInDays, Math.max(...durationsInDays), (one) =>
    count(one, 'day'),
  );
  const [repayment, repaymentControl] = usePick(
    'Interest payment',
    ['1', '2', '3', '4'] as const,
    '3',
    (one) => REPAYMENT_TYPES[one],
  );

  return (
    <div className={styles.calculator}>
      <fieldset className={styles.dials} disabled={IS_PRERENDERED}>
        <legend className="visually-hidden">Investment calculator</legend>
        {typeControl}
        <Dial label="Amount" unit="₦" choice={amount} range={SLIDER} />
        {daysControl}
        {repaymentControl}
      </fieldset>
      <div className={styles.result}>
        <Breakdown
          investment={{ type, principal: toKobo(amount.value), days, start: todayInLagos(), repayment }}
        />
        <InvestLink
          search={{
            investment_type: type,
            amount: String(amount.value),
            duration: String(days),
            repayment_type: repayment,
          }}
        />
      </div>
      <p className={styles.small}>
        For a note that starts today. You can type any amount from {describeLimits(lender.investment, 'NGN')}.
        For a Dollar note, from {describeLimits(lender.investment, 'USD')}, choose it in the form.
      </p>
    </div>
  );
}
