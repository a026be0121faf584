import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import * as v from 'valibot';
import { form, withAccountNumbers } from '../../domain/forms.ts';
import { INVESTOR_BANK_FIELDS, investorFields } from '../../domain/investment-forms.ts';
import { ID_TYPES } from '../../domain/investment.ts';
import { MESSAGES } from '../../domain/messages.ts';
import { TITLES } from '../../domain/options.ts';
import { BankAccountFields } from '../wizard/form/BankAccountFields.tsx';
import { SelectField, TextField } from '../wizard/form/fields.tsx';
import { FileField, requiredFile, useUpload } from '../wizard/form/FileField.tsx';
import { Form, Group } from '../wizard/form/Form.tsx';
import { useAnswers } from '../wizard/form/use-answers.ts';
import { StepActions } from '../wizard/Actions.tsx';
import { Intro, SlowUpload } from '../wizard/parts.tsx';
import type { InvestmentView } from './view.ts';

const LABELS = {
  title: 'Title',
  gender: 'Gender',
  firstname: 'First name',
  lastname: 'Last name',
  email: 'Email',
  telephone: 'Phone number',
  referral: 'Referral code (optional)',
  bankcode: 'Bank',
  accountnumber: 'Account number',
  bvn: 'Bank Verification Number',
  valid_id_type: 'Type of ID',
  file: 'Your ID',
};

const GENDERS = [
  { value: 'male', label: 'Male' },
  { value: 'female', label: 'Female' },
];

const schema = v.pipe(
  withAccountNumbers(
    form({ ...investorFields.entries, file: requiredFile(MESSAGES.idRequired) }),
    INVESTOR_BANK_FIELDS,
  ),
  v.transform(({ file: _name, ...investor }) => investor),
);

export function Account(view: InvestmentView): ReactNode {
  const { snapshot, send } = view;
  const upload = useUpload('account', null);
  const { field, mistakes, submit } = useAnswers(view, {
    keepAs: 'account',
    schema,
    labels: LABELS,
    initial: { referral: snapshot.context.code, file: upload.name },
  });

  async function request(): Promise<void> {
    const file = await upload.whenReady();
    await submit((investor) => send({ type: 'REQUEST', investor, file }));
  }

  return (
    <>
      <Intro heading="Your account">An advisor will use these details to open your investment.</Intro>
      <Form mistakes={mistakes} onSubmit={request}>
        <Group legend="About you">
          <SelectField {...field('title')} options={TITLES} />
          <SelectField {...field('gender')} options={GENDERS} />
          <TextField {...field('firstname')} kind="name" autoComplete="given-name" />
          <TextField {...field('lastname')} kind="name" autoComplete="family-name" />
          <TextField {...field('email')} kind="email" autoComplete="email" />
          <TextField {...field('telephone')} kind="phone" autoComplete="tel-national" />
          <TextField {...field('referral')} kind="code" />
        </Group>
        <Group legend="Where we should pay you">
          <BankAccountFields bank={field('bankcode')} number={field('accountnumber')} />
          <TextField {...field('bvn')} kind="digits" hint={MESSAGES.bvnHint} />
        </Group>
        <Group legend="Proof of identity">
          <SelectField {...field('valid_id_type')} options={ID_TYPES} />
          <FileField {...field('file')} upload={upload} />
        </Group>
        <p>
          We use these details as our <Link to="/privacy-policy">privacy policy</Link> describes.
        </p>
        <StepActions busy={snapshot.hasTag('busy')} onBack={() => send({ type: 'BACK' })} />
        {snapshot.matches({ account: { saving: 'slow' } }) && (
          <SlowUpload onCancel={() => send({ type: 'CANCEL' })} />
        )}
      </Form>
    </>
  );
}
