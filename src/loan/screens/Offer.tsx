import { useId, type ReactNode } from 'react';
import { todayInLagos } from '../../../domain/dates.ts';
import type { Offer as Ceiling } from '../../../domain/contract/application.ts';
import { MESSAGES } from '../../../domain/messages.ts';
import { formatAmount, formatKobo, formatNaira, sumOf, toKobo } from '../../../domain/money.ts';
import { describeLoan, type Quote } from '../../../domain/offer.ts';
import {
  costOfQuote,
  DATES_FOLLOW_PAYOUT,
  scheduleRows,
  termsOf,
  type Terms,
} from '../../../domain/terms.ts';
import { lender } from '../../../lender.config.ts';
import { Button } from '../../ui/Button.tsx';
import { EmailLink, PhoneLink } from '../../ui/ContactLinks.tsx';
import { CostBreakdown } from '../../ui/CostBreakdown.tsx';
import { Actions, SendButton, StepActions } from '../../wizard/Actions.tsx';
import { Card, Intro, Notice, Waiting } from '../../wizard/parts.tsx';
import { Figures } from '../../wizard/tables.tsx';
import { UndoButton } from '../UndoButton.tsx';
import type { LoanView } from '../view.ts';
import styles from './Offer.module.css';
import { OfferControls } from './OfferControls.tsx';
import { useAdjustment, type Adjustment } from './use-adjustment.ts';

const HOW_INTEREST_WORKS = {
  flat: (rate: number) => `Interest is a flat ${rate}% a month: it is always charged on the whole amount.`,
  reducing: (rate: number) =>
    `Interest is ${rate}% a month on what you still owe, and the repayments are equal.`,
};

function Explanation({ terms }: { terms: Terms }): ReactNode {
  const fees = terms.fees.map(({ name, amount }) => `${name}, ${formatNaira(amount)}`).join('; ');
  return (
    <Card heading={describeLoan(terms)}>
      {terms.monthly_rate_percent !== null && (
        <p>{HOW_INTEREST_WORKS[terms.interest](terms.monthly_rate_percent)}</p>
      )}
      {fees && <p>{`Taken from the payout, with any VAT: ${fees}.`}</p>}
      <p>The APR is the whole cost as a yearly rate, to compare with other lenders.</p>
    </Card>
  );
}

function Schedule({ terms }: { terms: Terms }): ReactNode {
  const amounts = terms.schedule.map(({ amount }) => toKobo(amount));
  const rows = scheduleRows(terms).map((row, at) => [...row, formatKobo(sumOf(amounts.slice(at + 1)), true)]);
  return (
    <Card heading="Repayment schedule">
      <p>{`Each repayment falls on your pay day, and is expected as below if we pay you today. ${DATES_FOLLOW_PAYOUT}`}</p>
      <Figures columns={['Due', 'Repayment', 'Left to pay']} rows={rows} />
    </Card>
  );
}

/** What CONTINUE will do, or why it cannot. The second value is true when something unexpected must be read. */
function statusOf({ snapshot }: LoanView, quote: Quote, adjustment: Adjustment): [string, boolean] {
  const loan = describeLoan(quote);
  if (adjustment.error) return [`${adjustment.error}. Change the amount to continue.`, true];
  if (adjustment.isUnpriced)
    return [`The figures above are for ${loan}. CONTINUE shows the new ones.`, false];
  if (snapshot.matches({ offer: 'recalculating' })) return ['Working out the new repayment…', false];
  if (snapshot.matches({ offer: { shown: 'unchanged' } }))
    return [`Still ${loan}, as we could not price your change. CONTINUE accepts that.`, true];
  if (snapshot.matches({ offer: { shown: 'lowered' } }))
    return [`Lowered to the most for that tenor: ${loan}.`, true];
  return [`CONTINUE accepts ${loan}, at ${formatNaira(quote.monthly_repayment)} a month.`, false];
}

function Shown({ ceiling, quote, ...view }: LoanView & { ceiling: Ceiling; quote: Quote }): ReactNode {
  const { snapshot } = view;
  const { loan_amount, loan_tenor, pay_date } = snapshot.context.application.employment ?? {};
  const adjustment = useAdjustment(view, ceiling, quote);
  const statusId = useId();
  const [status, needsReading] = statusOf(view, quote, adjustment);
  const asked = loan_amount && loan_tenor ? { loan_amount, loan_tenor } : ceiling;
  const isOtherThanAsked = ceiling.loan_tenor > asked.loan_tenor || ceiling.loan_amount < asked.loan_amount;
  const isStale = adjustment.isUnpriced || snapshot.hasTag('unpriced');
  const { running_repayments: running = 0, longer } = ceiling;
  const terms = termsOf(quote, pay_date ?? 1, todayInLagos());

  function takeLonger(): void {
    if (longer)
      adjustment.change({ text: formatAmount(toKobo(longer.loan_amount)), months: longer.loan_tenor }, 'now');
  }

  return (
    <>
      <div className={styles.offer}>
        <Intro heading="Congratulations, You have been pre-approved for a loan.">
          {`We can offer you up to ${describeLoan(ceiling)}. `}
          {longer ? (
            <>
              Or{' '}
              <Button
                variant="quiet"
                className={styles.longer}
                disabled={snapshot.hasTag('busy')}
                onClick={takeLonger}
              >
                {`take ${describeLoan(longer)}`}
              </Button>
              .
            </>
          ) : isOtherThanAsked ? (
            'That is the closest we can get.'
          ) : (
            'You can take less.'
          )}
        </Intro>
        <OfferControls snapshot={snapshot} ceiling={ceiling} adjustment={adjustment} statusId={statusId} />
        <div className={styles.figures} data-stale={isStale ? '' : undefined}>
          <CostBreakdown cost={costOfQuote(quote)} apr={pay_date && terms.apr_percent} isCompact />
        </div>
        <output id={statusId} className={styles.status} data-needs-reading={needsReading || undefined}>
          {status}
        </output>
        <StepActions
          view={view}
          aria-describedby={statusId}
          disabled={adjustment.error !== undefined}
          onClick={adjustment.accept}
        />
        {snapshot.can({ type: 'DISCARD' }) && <UndoButton {...view} />}
      </div>
      {(isOtherThanAsked || running > 0) && (
        <Notice>
          {isOtherThanAsked && (
            <p>{`You asked for ${describeLoan(asked)}. Your pay, your other repayments and our limits decide what we can offer.`}</p>
          )}
          {running > 0 && (
            <p>{`This offer counts the ${formatNaira(running)} a month that you repay us already.`}</p>
          )}
        </Notice>
      )}
      <Explanation terms={terms} />
      {pay_date && <Schedule terms={terms} />}
    </>
  );
}

export function Offer(view: LoanView): ReactNode {
  const { snapshot, send } = view;
  const { application, problem } = snapshot.context;

  if (snapshot.matches({ offer: 'notQualified' })) {
    return (
      <>
        <Intro heading={MESSAGES.notQualified}>{problem?.reason ?? problem?.toast.message}</Intro>
        <p>If a figure was wrong, go back and correct it.</p>
        <Actions>
          <SendButton view={view} event="BACK">
            BACK
          </SendButton>
        </Actions>
        <Notice>
          <p>
            This decision was automatic. To have a person at {lender.name} review it, write to <EmailLink />{' '}
            or call <PhoneLink />.
          </p>
        </Notice>
      </>
    );
  }
  if (snapshot.matches({ offer: 'couldNotLoad' })) {
    return (
      <>
        <Intro heading="We could not load your offer">
          This is not a refusal, and your answers are saved.
        </Intro>
        <StepActions view={view} onClick={() => send({ type: 'RETRY' })}>
          TRY AGAIN
        </StepActions>
      </>
    );
  }
  const { ceiling, quote } = application;
  if (!ceiling || !quote) return <Waiting>We are working out your offer.</Waiting>;
  return <Shown {...view} ceiling={ceiling} quote={quote} />;
}
