import { useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { codeAnswers } from '../../../domain/forms.ts';
import { Button } from '../../ui/Button.tsx';
import { DateField } from '../../wizard/form/DateField.tsx';
import { TextField } from '../../wizard/form/fields.tsx';
import { Form } from '../../wizard/form/Form.tsx';
import { useAnswers } from '../../wizard/form/use-answers.ts';
import { Actions } from '../../wizard/Actions.tsx';
import { Notice } from '../../wizard/parts.tsx';
import type { LoanView } from '../view.ts';
import { EmailCodeButton } from './EmailCodeButton.tsx';

const LABELS = { email: 'Email', otp: 'Code', dob: 'Date of birth', pin: 'New PIN' };

export function CodeForm(view: LoanView): ReactNode {
  const { snapshot, send } = view;
  const { page, signInEmail, applicant } = snapshot.context;
  const link = useSearch({ strict: false });
  const email = signInEmail ?? link.email;
  const { field, form, submit } = useAnswers(view, {
    schema: codeAnswers,
    labels: LABELS,
    initial: { email, otp: link.otp, dob: applicant.email === email ? applicant.dob : '' },
    checksOn: 'try',
  });
  const busy = snapshot.hasTag('busy');

  return (
    <Form onSubmit={() => submit((answers) => send({ type: 'VERIFY', answers }))}>
      {page === 'verify' && <TextField {...field('email')} kind="email" autoComplete="email" />}
      <TextField
        {...field('otp')}
        kind="digits"
        autoComplete="one-time-code"
        hint={page === 'verify' ? '6 digits.' : `6 digits, sent to ${email}`}
      />
      <DateField {...field('dob')} isBirthday />
      <TextField {...field('pin')} kind="pin" hint="4 to 6 digits. Do not use your bank card’s PIN." />
      {snapshot.matches({ signIn: { code: 'wrong' } }) && (
        <Notice tone="warning">
          That code or date of birth is not right. Check both, or ask for a new code.
        </Notice>
      )}
      {snapshot.matches({ signIn: { code: 'mismatch' } }) && (
        <Notice tone="warning">
          <p role="alert">
            This email was first used with another date of birth. If you mistyped yours, correct it. If that
            was not you, start afresh with an empty account.
          </p>
          <Button
            variant="secondary"
            onClick={() => void submit((answers) => send({ type: 'START_AFRESH', answers }))}
          >
            Start afresh
          </Button>
        </Notice>
      )}
      <Actions>
        <Button variant="quiet" disabled={busy} onClick={() => send({ type: 'USE_PIN' })}>
          Use my PIN
        </Button>
        <Button type="submit" busy={snapshot.matches({ signIn: 'checkingCode' })} disabled={busy}>
          Continue
        </Button>
      </Actions>
      <EmailCodeButton {...view} form={form} lead="Nothing arrived?" label="Email me a new code" />
    </Form>
  );
}
