import type { ReactNode } from 'react';
import { toKobo } from '../../../domain/money.ts';
import { costOf } from '../../../domain/pricing.ts';
import { lender } from '../../../lender.config.ts';
import { CostBreakdown } from '../../ui/CostBreakdown.tsx';
import { ApplyLink } from '../parts/actions.tsx';
import { SAY } from '../wording.ts';
import styles from './Calculator.module.css';
import { readAmount, readMonths, useChoice, type Range } from './choice.ts';
import { Dial, IS_PRERENDERED } from './Dial.tsx';

const { loan } = lender;

const AMOUNTS = { min: loan.minAmount, max: loan.maxAmount, step: loan.amountStep };
const TERMS = { min: loan.minMonths, max: loan.maxMonths };

/** A slider never shows a loan that cannot be had. */
function sliderOver(lent: Range, min = lent.min, max = lent.max): Range {
  return lent.min <= min && min < max && max <= lent.max ? { min, max } : lent;
}

const within = ({ min, max }: Range, value: number): number => Math.min(Math.max(value, min), max);

export function Calculator({ page }: { page: keyof typeof lender.calculators }): ReactNode {
  const settings = lender.calculators[page];
  const amounts = sliderOver(AMOUNTS, settings.minAmount, settings.maxAmount);
  const terms = sliderOver(TERMS, settings.minMonths, settings.maxMonths);
  const amount = useChoice(`${page} amount`, within(amounts, settings.amount), AMOUNTS, readAmount);
  const months = useChoice(`${page} months`, within(terms, settings.months), TERMS, readMonths);

  return (
    <div className={styles.calculator}>
      <fieldset className={styles.dials} disabled={IS_PRERENDERED}>
        <legend className="visually-hidden">Loan calculator</legend>
        <Dial
          label="Amount"
          unit="₦"
          choice={amount}
          // Coarser than a typed amount, so that dragging lands on round figures.
          range={{ ...amounts, step: loan.amountStep * 10 }}
        />
        <Dial label="Duration" unit="months" choice={months} range={terms} />
      </fieldset>
      <div className={styles.result}>
        <CostBreakdown
          cost={costOf({ principal: toKobo(amount.value), months: months.value })}
          label="Estimated monthly repayment"
        />
        <ApplyLink search={{ amount: String(amount.value), months: String(months.value) }} />
      </div>
      <p className={styles.small}>
        {SAY.loanPrice} This is an estimate only: your offer depends on the product and your financial
        profile.
      </p>
    </div>
  );
}
