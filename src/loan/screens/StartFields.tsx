import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import * as v from 'valibot';
import { form, startAnswers } from '../../../domain/forms.ts';
import { MESSAGES } from '../../../domain/messages.ts';
import { lender } from '../../../lender.config.ts';
import { DateField } from '../../wizard/form/DateField.tsx';
import { CheckboxField, TextField } from '../../wizard/form/fields.tsx';
import type { FieldProps } from '../../wizard/form/use-answers.ts';
import { START_LABELS } from '../labels.ts';

export const LABELS = { ...START_LABELS, consent: 'Consent' };

export const schema = v.pipe(
  form({ ...startAnswers.entries, consent: v.pipe(v.string(), v.nonEmpty('Tick this box to continue')) }),
  v.transform(({ consent: _given, ...answers }) => answers),
);

interface StartFieldsProps {
  field: (name: keyof typeof LABELS) => FieldProps;
  asksConsent: boolean;
}

export function StartFields({ field, asksConsent }: StartFieldsProps): ReactNode {
  return (
    <>
      <TextField {...field('firstname')} kind="name" autoComplete="given-name" hint="As your bank has it." />
      <TextField {...field('lastname')} kind="name" autoComplete="family-name" />
      <TextField {...field('bvn')} kind="digits" hint={MESSAGES.bvnHint} />
      <DateField {...field('dob')} isBirthday hint="For example, 27 3 1990." />
      <TextField
        {...field('email')}
        kind="email"
        autoComplete="email"
        hint="Your own, not your work email."
      />
      <TextField {...field('telephone')} kind="phone" autoComplete="tel-national" />
      {asksConsent && (
        <CheckboxField {...field('consent')}>
          I agree that {lender.name} may check my BVN and use my details as its{' '}
          <Link to="/privacy-policy">privacy policy</Link> describes. I understand that my offer is decided
          automatically.
        </CheckboxField>
      )}
    </>
  );
}
