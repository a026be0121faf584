import { useId, type ReactNode } from 'react';
import type { FinalOffer as Offer, SubmittedApplication } from '../../../domain/contract/submitted.ts';
import { formatMoment } from '../../../domain/dates.ts';
import { formatNaira } from '../../../domain/money.ts';
import { describeLoan } from '../../../domain/offer.ts';
import { comparedRows, DATES_FOLLOW_PAYOUT } from '../../../domain/terms.ts';
import { Button } from '../../ui/Button.tsx';
import { Actions } from '../../wizard/Actions.tsx';
import { Compared } from '../../wizard/tables.tsx';
import type { LoanView } from '../view.ts';
import styles from './Status.module.css';

type FinalOfferProps = Pick<LoanView, 'send'> & { application: SubmittedApplication; offer: Offer };

export function FinalOffer({ application, offer, send }: FinalOfferProps): ReactNode {
  const { reference, terms, history } = application;
  const choiceId = useId();
  const hasAccepted = history.some(({ stage, by }) => stage === 'approved' && by === 'applicant');
  const answer = (type: 'ACCEPT_OFFER' | 'DECLINE_OFFER') => () =>
    send({ type, reference, offerId: offer.id });
  return (
    <>
      <div className={styles.offer}>
        <Compared
          columns={[hasAccepted ? 'You accepted before' : 'You applied for', 'We now offer']}
          rows={comparedRows(terms, offer.terms)}
        />
      </div>
      <p>{`${DATES_FOLLOW_PAYOUT} This offer lapses on ${formatMoment(new Date(offer.expires_at))}.`}</p>
      <p id={choiceId}>
        <strong>{`We offer ${describeLoan(offer.terms)}, at ${formatNaira(offer.terms.monthly_repayment)} a month.`}</strong>
      </p>
      <Actions>
        <Button variant="secondary" onClick={answer('DECLINE_OFFER')}>
          DECLINE
        </Button>
        <Button aria-describedby={choiceId} onClick={answer('ACCEPT_OFFER')}>
          ACCEPT
        </Button>
      </Actions>
    </>
  );
}
