import type { ReactNode } from 'react';
import { formatDate } from '../../../domain/dates.ts';
import { formatKobo, toKobo } from '../../../domain/money.ts';
import { STAGE_WORDS } from '../../../domain/stages.ts';
import { termRows } from '../../../domain/terms.ts';
import { lender } from '../../../lender.config.ts';
import { chosenApplication } from '../../../machines/loan/progress.ts';
import { StepActions } from '../../wizard/Actions.tsx';
import { Card, Intro } from '../../wizard/parts.tsx';
import { Figures, Rows, type Row } from '../../wizard/tables.tsx';
import type { LoanView } from '../view.ts';
import styles from './Status.module.css';

export function KeyFacts(view: LoanView): ReactNode {
  const application = chosenApplication(view.snapshot.context);
  if (!application) return null;
  const { reference, name, submitted_on, stage, terms } = application;
  const { address, phone, email } = lender.contact;
  const about: Row[] = [
    ['Applicant', name],
    ['Reference', reference],
    ['Submitted on', formatDate(submitted_on)],
    ['Stage', STAGE_WORDS[stage].name],
    ['Privacy policy', terms.policy_version && `Version ${terms.policy_version}`],
  ];
  return (
    <>
      <Intro heading="Key facts">
        These are the terms that you accepted.
        {stage !== 'paid_out' && ' They become a loan only if we approve it and pay it out.'}
      </Intro>
      <div className={styles.sheet}>
        <Card heading="Your loan">
          <Rows rows={[...termRows(terms), ...about.filter(([, value]) => value)]} />
        </Card>
        <Card heading="Repayment schedule">
          <Figures
            columns={['Due', 'Repayment']}
            rows={terms.schedule.map(({ due, amount }) => [
              formatDate(due, 'short'),
              formatKobo(toKobo(amount), true),
            ])}
          />
        </Card>
      </div>
      <p>{[lender.name, lender.licence, address, `${phone}, ${email}`].filter(Boolean).join('. ')}</p>
      <div className={styles.screenOnly}>
        <StepActions view={view} onClick={() => view.send({ type: 'PRINT' })}>
          PRINT
        </StepActions>
      </div>
    </>
  );
}
