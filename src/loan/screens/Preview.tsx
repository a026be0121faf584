import { Link } from '@tanstack/react-router';
import { Fragment, type ReactNode } from 'react';
import { documentsOf } from '../../../domain/form.ts';
import { stepsFor } from '../../../domain/loan/progress.ts';
import { startFields } from '../../../domain/loan/start.ts';
import type { FormStep, Step } from '../../../domain/loan/steps.ts';
import { describeLoan } from '../../../domain/offer.ts';
import { Button } from '../../ui/Button.tsx';
import { useBanks } from '../../wizard/lookups.ts';
import { StepActions } from '../../wizard/Actions.tsx';
import { Card, Intro, Notice } from '../../wizard/parts.tsx';
import { Rows, type Row } from '../../wizard/tables.tsx';
import { answerRows, labelsOf, offerRows } from '../rows.ts';
import type { LoanView } from '../view.ts';

export function Preview({ snapshot, send }: LoanView): ReactNode {
  const { applicant, application, heldFor } = snapshot.context;
  const banks = useBanks();
  const busy = snapshot.hasTag('busy');

  function rowsOf(step: Step): Row[] {
    if (step.id === 'offer')
      return application.accepted ? offerRows(application.accepted, application.employment?.pay_date) : [];
    const { id, fields }: FormStep = step;
    const files = documentsOf(fields).map(([name, kind]) => [name, application.documents[kind] ?? '']);
    return answerRows(fields, { ...application[id], ...Object.fromEntries(files) }, banks);
  }

  const changed = labelsOf(heldFor ?? []);
  const marked = ([label, value]: Row): Row =>
    changed.includes(label)
      ? [
          label,
          <Fragment key={label}>
            {value} <mark>Changed</mark>
          </Fragment>,
        ]
      : [label, value];

  const sections = [
    { page: 'startDetails' as const, heading: 'Your details', rows: answerRows(startFields, applicant) },
    ...stepsFor(application).map((step) => ({ page: step.id, heading: step.heading, rows: rowsOf(step) })),
  ];

  return (
    <>
      <Intro heading="LOAN APPLICATION BREAKDOWN">
        Check everything once more.
        {snapshot.matches('preview') &&
          !snapshot.hasTag('unanswered') &&
          ' Nothing is final until you submit.'}
      </Intro>
      {heldFor && (
        <Notice tone="warning">
          {changed.length > 0
            ? `Not submitted yet. These were changed elsewhere: ${changed.join(', ')}. Check them below, then submit.`
            : 'Not submitted yet. Check your answers, then press SUBMIT again.'}
        </Notice>
      )}
      {sections
        // The loan is what is being decided, so it comes first.
        .sort((one, other) => Number(other.page === 'offer') - Number(one.page === 'offer'))
        // A visitor admitted by a link alone has given this tab no start details.
        .filter(({ rows }) => rows.length > 0)
        .map(({ page, heading, rows }) => (
          <Card
            key={page}
            heading={heading}
            action={
              <Button
                variant="quiet"
                aria-label={`Change ${heading.toLowerCase()}`}
                disabled={busy}
                onClick={() => send({ type: 'CHANGE', page })}
              >
                Change
              </Button>
            }
          >
            <Rows rows={rows.map(marked)} />
          </Card>
        ))}
      <p>
        By submitting, you {application.accepted && `apply for ${describeLoan(application.accepted)}, `}
        confirm that these answers are true and accept our{' '}
        <Link to="/terms-conditions">terms and conditions</Link>.
      </p>
      <StepActions view={{ snapshot, send }} onClick={() => send({ type: 'SUBMIT' })}>
        SUBMIT
      </StepActions>
    </>
  );
}
