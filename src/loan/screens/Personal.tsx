import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import * as v from 'valibot';
import { form, personalAnswers } from '../../../domain/forms.ts';
import { MESSAGES } from '../../../domain/messages.ts';
import * as options from '../../../domain/options.ts';
import { lender } from '../../../lender.config.ts';
import { Button } from '../../ui/Button.tsx';
import { SelectField, TextField } from '../../wizard/form/fields.tsx';
import { FileField, requiredFile, useUpload } from '../../wizard/form/FileField.tsx';
import { Form, Group } from '../../wizard/form/Form.tsx';
import { useAnswers, type FieldProps } from '../../wizard/form/use-answers.ts';
import { useLoaded } from '../../wizard/lookups.ts';
import { StepActions } from '../../wizard/Actions.tsx';
import { Intro, Notice, SlowUpload } from '../../wizard/parts.tsx';
import { PERSONAL_LABELS } from '../labels.ts';
import type { LoanView } from '../view.ts';
import { EarlierApplications } from './Receipt.tsx';

const DEPENDANTS = Array.from({ length: 10 }, (_, count) => String(count));
const { servedState, refuseOtherStates } = lender.loan;

// The select holds the chosen word; the narrower `marital_status` is worked out from it when it is sent.
const { marital_status_label: chosenWord, ...otherAnswers } = personalAnswers.entries;
const schema = v.pipe(
  form({ ...otherAnswers, marital_status: chosenWord, file: requiredFile(MESSAGES.idRequired) }),
  v.transform(({ marital_status, file: _name, ...answers }) => ({
    ...answers,
    marital_status_label: marital_status,
  })),
);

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
      <SelectField {...state} options={options.STATES} autoComplete="address-level1" />
      {chosen && chosen !== servedState && (
        <Notice tone="warning">
          <output>{`We serve people who live in ${servedState}, so ${outcome}.`}</output>
        </Notice>
      )}
      <TextField {...area} suggestions={areas?.[chosen] ?? []} />
    </>
  );
}

export function Personal(view: LoanView): ReactNode {
  const { snapshot, send } = view;
  const { applicant, application, earlier } = snapshot.context;
  const { personal } = application;
  const upload = useUpload('personal', application.idFile);
  const { field, mistakes, submit } = useAnswers(view, {
    keepAs: 'personal',
    schema,
    labels: PERSONAL_LABELS,
    initial: { ...personal, marital_status: personal?.marital_status_label, file: upload.name },
  });

  async function save(): Promise<void> {
    const file = await upload.whenReady();
    await submit((answers) => send({ type: 'SAVE_PERSONAL', answers, file }));
  }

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
          <Button variant="quiet" disabled={snapshot.hasTag('busy')} onClick={() => send({ type: 'BACK' })}>
            Not you?
          </Button>
        </Notice>
      )}
      <EarlierApplications earlier={earlier} />
      {snapshot.matches({ personal: { form: 'welcomeBack' } }) && (
        <Notice tone="success">
          <p>Welcome back. The answers that you saved are filled in.</p>
          <Button onClick={() => send({ type: 'RESUME' })}>Continue where you left off</Button>
        </Notice>
      )}
      <Form mistakes={mistakes} onSubmit={save}>
        <Group legend="About you">
          <SelectField {...field('title')} options={options.TITLES} />
          <SelectField {...field('gender')} options={options.GENDERS} />
          <SelectField {...field('marital_status')} options={options.MARITAL_LABELS} />
          <SelectField {...field('dependants')} options={DEPENDANTS} hint="People who rely on your income." />
          <SelectField {...field('education_level')} options={options.EDUCATION_LEVELS} />
        </Group>
        <Group legend="Where you live">
          <Residence state={field('state_of_residence')} area={field('local_government')} />
          <TextField {...field('house_address')} autoComplete="street-address" />
        </Group>
        <Group legend="Next of kin">
          <TextField {...field('next_kin_name')} kind="name" />
          <TextField {...field('next_kin_telephone')} kind="phone" />
          <SelectField {...field('next_kin_relationship')} options={options.RELATIONSHIPS} />
        </Group>
        <Group legend="Proof of identity">
          <FileField
            {...field('file')}
            upload={upload}
            hint="A national ID card, voter’s card, driver’s licence or passport."
          />
        </Group>
        <StepActions busy={snapshot.hasTag('busy')} onBack={() => send({ type: 'BACK' })} />
        {snapshot.matches({ personal: { saving: 'slow' } }) && (
          <SlowUpload onCancel={() => send({ type: 'CANCEL' })} />
        )}
      </Form>
    </>
  );
}
