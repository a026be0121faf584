import type { ReactNode } from 'react';
import * as v from 'valibot';
import { employmentAnswers, form } from '../../../domain/forms.ts';
import { formatNaira } from '../../../domain/money.ts';
import { EDUCATION_LEVELS, STATES } from '../../../domain/options.ts';
import { lender } from '../../../lender.config.ts';
import { DateField } from '../../wizard/form/DateField.tsx';
import { AmountField, SelectField, TextField } from '../../wizard/form/fields.tsx';
import { FileField, requiredFile, useUpload } from '../../wizard/form/FileField.tsx';
import { Form, Group } from '../../wizard/form/Form.tsx';
import { useAnswers } from '../../wizard/form/use-answers.ts';
import { useLoaded } from '../../wizard/lookups.ts';
import { StepActions } from '../../wizard/Actions.tsx';
import { Intro, Notice, SlowUpload } from '../../wizard/parts.tsx';
import { EMPLOYMENT_LABELS } from '../labels.ts';
import type { LoanView } from '../view.ts';
import { LOAN_RANGE } from './Entry.tsx';

const { minMonths, maxMonths } = lender.loan;

const schema = v.pipe(
  form({ ...employmentAnswers.entries, file: requiredFile('Please upload your work ID') }),
  v.transform(({ file: _name, ...answers }) => answers),
);

async function loadEmployers(): Promise<readonly string[]> {
  return (await import('../../../domain/suggestions/employers.ts')).EMPLOYERS;
}

export function Employment(view: LoanView): ReactNode {
  const { snapshot, send } = view;
  const { application, wish } = snapshot.context;
  const employers = useLoaded(loadEmployers);
  const upload = useUpload('employment', application.workIdFile);
  const { field, mistakes, submit } = useAnswers(view, {
    keepAs: 'employment',
    schema,
    labels: EMPLOYMENT_LABELS,
    initial: {
      education_level: application.personal?.education_level,
      // A calculator sends its defaults along too, so it never replaces a saved request.
      ...(wish && { loan_amount: wish.amount, loan_tenor: wish.months }),
      ...application.employment,
      file: upload.name,
    },
  });

  async function save(): Promise<void> {
    const file = await upload.whenReady();
    await submit((answers) => send({ type: 'SAVE_EMPLOYMENT', answers, file }));
  }

  return (
    <>
      <Intro heading="Employment details">Your offer is worked out from these answers.</Intro>
      <Form mistakes={mistakes} onSubmit={save}>
        <Group legend="Your job">
          <TextField
            {...field('employer_name')}
            suggestions={employers ?? []}
            hint="Pick a suggestion, or type the full name."
          />
          <TextField {...field('employer_address')} />
          <SelectField {...field('employer_state')} options={STATES} />
          <TextField {...field('employer_city')} />
          <DateField {...field('employment_start_date')} hint="For example, 1 6 2021." />
          <TextField
            {...field('official_email')}
            kind="email"
            autoComplete="work email"
            hint="The one that your employer gave you."
          />
          <SelectField {...field('education_level')} options={EDUCATION_LEVELS} />
          <FileField {...field('file')} upload={upload} hint="Your staff ID card." />
        </Group>
        <Group legend="Your pay">
          <AmountField
            {...field('net_monthly_income')}
            hint="What reaches your account after tax and pension."
          />
          <AmountField
            {...field('other_obligation')}
            hint="What you repay on other loans each month. Enter 0 if nothing."
          />
          <TextField {...field('pay_date')} kind="number" hint="The day of the month, from 1 to 31." />
        </Group>
        <Group legend="The loan you want">
          {wish && application.employment && (
            <Notice>{`This is what you saved. You have since looked at ${formatNaira(wish.amount)} over ${wish.months} months: enter that if you prefer it.`}</Notice>
          )}
          <AmountField {...field('loan_amount')} hint={LOAN_RANGE} />
          <TextField {...field('loan_tenor')} kind="number" hint={`From ${minMonths} to ${maxMonths}.`} />
        </Group>
        <StepActions busy={snapshot.hasTag('busy')} onBack={() => send({ type: 'BACK' })} />
        {snapshot.matches({ employment: { saving: 'slow' } }) && (
          <SlowUpload onCancel={() => send({ type: 'CANCEL' })} />
        )}
      </Form>
    </>
  );
}
