import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { personal } from '../../../domain/loan/personal.ts';
import { lender } from '../../../lender.config.ts';
import { Button } from '../../ui/Button.tsx';
import { SendButton } from '../../wizard/Actions.tsx';
import { Field } from '../../wizard/form/Field.tsx';
import { Group, StepForm } from '../../wizard/form/Form.tsx';
import type { FieldProps } from '../../wizard/form/use-answers.ts';
import { useLoaded } from '../../wizard/lookups.ts';
import { Intro, Notice } from '../../wizard/parts.tsx';
import { useStep } from '../use-step.ts';
import type { LoanView } from '../view.ts';
import styles from './Personal.module.css';

const { servedState, refuseOtherStates } = lender.loan;

async function loadLocalGovernments(): Promise<Record<string, readonly string[]>> {
  return (await import('../../../domain/suggestions/local-governments.ts')).LOCAL_GOVERNMENTS;
}

function Residence({ state, area }: { state: FieldProps; area: FieldProps }): ReactNode {
  const chosen = useWatch({ control: state.control, name: state.name });
  const areas = useLoaded(loadLocalGovernments);
  const outcome = refuseOtherStates
    ? 'we cannot make you an offer'
    : 'you can still apply, but we may not be able to lend';
  return (
    <>
      <Field {...state} />
      {chosen && chosen !== servedState && (
        <Notice tone="warning">
          <p>{`We serve people who live in ${servedState}, so ${outcome}.`}</p>
        </Notice>
      )}
      <Field {...area} suggestions={areas?.[chosen] ?? []} />
    </>
  );
}

export function Personal(view: LoanView): ReactNode {
  const { snapshot, send } = view;
  const { applicant, earlier, session, application, hasAddedCalls } = snapshot.context;
  const { field, stepForm } = useStep(view, personal);

  return (
    <>
      <Intro heading="Personal details">Tell us a little about you. Every answer is needed.</Intro>
      {applicant.email && (
        <Notice>
          <p>
            Applying as{' '}
            <strong>
              {applicant.firstname} {applicant.lastname}
            </strong>
            , {applicant.email}.
          </p>
          <div className={styles.links}>
            <SendButton view={view} event="BACK" variant="quiet">
              Correct these details
            </SendButton>
            <SendButton view={view} event="START_AGAIN" variant="quiet">
              Not you?
            </SendButton>
          </div>
          {session?.isEmailConfirmed === false && (
            <p>
              We emailed you a code. You can <Link to="/verify-email">confirm your email</Link> now or later.
            </p>
          )}
        </Notice>
      )}
      {earlier.length > 0 && !application.personal && (
        <Notice>
          This is a new application. We have filled in your last answers, so check each one. Please add your
          IDs again.
        </Notice>
      )}
      {snapshot.hasTag('welcomeBack') && (
        <Notice tone="success">
          <p>Welcome back. The answers that you saved are filled in.</p>
          <Button onClick={() => send({ type: 'RESUME' })}>Continue where you left off</Button>
        </Notice>
      )}
      <StepForm {...stepForm}>
        <Group legend="About you">
          <Field {...field('title')} />
          <Field {...field('gender')} />
          <Field {...field('marital_status_label')} />
          <Field {...field('dependants')} />
          <Field {...field('education_level')} />
        </Group>
        <Group legend="Where you live">
          <Residence state={field('state_of_residence')} area={field('local_government')} />
          <Field {...field('house_address')} />
        </Group>
        <Group legend="Next of kin">
          <Field {...field('next_kin_name')} />
          <Field {...field('next_kin_telephone')} />
          <Field {...field('next_kin_relationship')} />
        </Group>
        <Group legend="Proof of identity">
          <Field {...field('file')} />
          {hasAddedCalls && <Field {...field('file_back')} />}
        </Group>
      </StepForm>
    </>
  );
}
