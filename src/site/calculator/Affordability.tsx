import type { ReactNode } from 'react';
import { formatKobo, toKobo, toNaira, type Kobo } from '../../../domain/money.ts';
import { parseAmount } from '../../../domain/normalise.ts';
import { capacityOf, offerFor, SHARE_OF_PAY, shortfallOf } from '../../../domain/offer.ts';
import { costOf } from '../../../domain/pricing.ts';
import { count } from '../../../domain/words.ts';
import { lender } from '../../../lender.config.ts';
import { CostBreakdown } from '../../ui/CostBreakdown.tsx';
import { ApplyLink } from '../parts/actions.tsx';
import { useRemembered } from '../use-remembered.ts';
import styles from './Calculator.module.css';
import { doubtAbout, readMonths, useChoice } from './choice.ts';
import { Box, Dial } from './Dial.tsx';

const { loan } = lender;
const TERMS = { min: loan.minMonths, max: loan.maxMonths };

function koboIn(text: string): Kobo | undefined {
  const parsed = parseAmount(text);
  return parsed.kind === 'amount' ? toKobo(parsed.naira) : undefined;
}

function Verdict({ pay, owed, months }: { pay: Kobo; owed: Kobo; months: number }): ReactNode {
  const most = offerFor(capacityOf(pay, owed), { principal: toKobo(loan.maxAmount), months });
  if (!most) {
    return (
      <output className={styles.verdict}>
        <strong>We could not offer a loan on this pay.</strong> {shortfallOf(pay, owed)}
      </output>
    );
  }
  return (
    <>
      <output className={styles.verdict}>
        <strong>{`You could borrow up to ${formatKobo(most.principal)} over ${count(most.months, 'month')}.`}</strong>
        {most.months > months && 'That is the shortest time in which this pay covers our smallest loan.'}
      </output>
      <CostBreakdown cost={costOf(most)} />
      <ApplyLink search={{ amount: String(toNaira(most.principal)), months: String(most.months) }} />
    </>
  );
}

export function Affordability(): ReactNode {
  const [payText, typePay] = useRemembered('net_monthly_income', '');
  const [owedText, typeOwed] = useRemembered('other_obligation', '');
  const months = useChoice('loan_tenor', loan.defaultMonths, TERMS, readMonths);
  const [pay, owed] = [koboIn(payText), koboIn(owedText || '0')];

  return (
    <div className={styles.calculator}>
      <fieldset className={styles.dials}>
        <legend className="visually-hidden">Your pay</legend>
        <Box
          label="Net monthly pay"
          name="net_monthly_income"
          unit="₦"
          text={payText}
          fault={payText && doubtAbout(payText)}
          onType={typePay}
        />
        <Box
          label="Other monthly repayments"
          name="other_obligation"
          unit="₦"
          text={owedText}
          fault={owedText && doubtAbout(owedText)}
          onType={typeOwed}
        />
        <Dial label="Repay over" unit="months" choice={months} range={TERMS} />
      </fieldset>
      <div className={styles.result}>
        {pay && owed !== undefined ? (
          <Verdict pay={pay} owed={owed} months={months.value} />
        ) : (
          <output className={styles.verdict}>
            Enter your pay, after tax and pension, to see the most that we could offer.
          </output>
        )}
      </div>
      <p className={styles.small}>
        All your loan repayments together can take up to {SHARE_OF_PAY} of your pay. We confirm your pay from
        your bank statement.
      </p>
    </div>
  );
}
