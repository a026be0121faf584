import type { ReactNode } from 'react';
import { employment } from '../../../domain/loan/employment.ts';
import { statedPay } from '../../stated-pay.ts';
import { Field } from '../../wizard/form/Field.tsx';
import { Group, StepForm } from '../../wizard/form/Form.tsx';
import { useLoaded } from '../../wizard/lookups.ts';
import { Intro } from '../../wizard/parts.tsx';
import { useStep } from '../use-step.ts';
import type { LoanView } from '../view.ts';

async function loadEmployers(): Promise<readonly string[]> {
  return (await import('../../../domain/suggestions/employers.ts')).EMPLOYERS;
}

export function Employment(view: LoanView): ReactNode {
  const { requestedLoan, hasAddedCalls } = view.snapshot.context;
  const employers = useLoaded(loadEmployers);
  const { field, stepForm } = useStep(view, employment, {
    initial: {
      ...statedPay(),
      loan_amount: requestedLoan?.amount,
      loan_tenor: requestedLoan?.months,
    },
  });

  return (
    <>
      <Intro heading="Employment details">Your offer is worked out from these answers.</Intro>
      <StepForm {...stepForm}>
        <Group legend="Your job">
          <Field {...field('employer_name')} suggestions={employers ?? []} />
          <Field {...field('employer_address')} />
          <Field {...field('employer_state')} />
          <Field {...field('employer_city')} />
          <Field {...field('employment_start_date')} />
          <Field {...field('official_email')} />
          <Field {...field('file')} />
          {hasAddedCalls && <Field {...field('file_back')} />}
        </Group>
        <Group legend="Your pay">
          <Field {...field('net_monthly_income')} />
          <Field {...field('other_obligation')} />
          <Field {...field('pay_date')} />
        </Group>
        <Group legend="The loan you want">
          <Field {...field('loan_amount')} />
          <Field {...field('loan_tenor')} />
        </Group>
      </StepForm>
    </>
  );
}
