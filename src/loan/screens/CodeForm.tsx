import type { ReactNode } from 'react';
import { codeFields } from '../../../domain/loan/start.ts';
import { Button } from '../../ui/Button.tsx';
import { Field } from '../../wizard/form/Field.tsx';
import { Form } from '../../wizard/form/Form.tsx';
import { useAnswers } from '../../wizard/form/use-answers.ts';
import { Actions, SendButton } from '../../wizard/Actions.tsx';
import { Notice } from '../../wizard/parts.tsx';
import type { LoanView } from '../view.ts';
import { EmailCodeButton } from './EmailCodeButton.tsx';

export function CodeForm(view: LoanView): ReactNode {
  const { snapshot, send } = view;
  const { returnTo, signInEmail, emailedLink, applicant } = snapshot.context;
  const email = signInEmail ?? emailedLink?.email;
  const { field, form, submit } = useAnswers(view, {
    fields: codeFields,
    initial: { email, otp: emailedLink?.otp, dob: applicant.email === email ? applicant.dob : '' },
    checksOn: 'try',
  });
  const busy = snapshot.hasTag('busy');

  return (
    <Form onSubmit={() => submit((answers) => send({ type: 'VERIFY', answers }))}>
      {returnTo === 'verify' && <Field {...field('email')} />}
      <Field {...field('otp')} {...(returnTo !== 'verify' && { hint: `6 digits, sent to ${email}` })} />
      <Field {...field('dob')} />
      <Field {...field('pin')} />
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
        <SendButton view={view} event="USE_PIN" variant="quiet">
          Use my PIN
        </SendButton>
        <Button type="submit" busy={snapshot.matches({ signIn: 'checkingCode' })} disabled={busy}>
          Continue
        </Button>
      </Actions>
      <EmailCodeButton {...view} form={form} lead="Nothing arrived?" label="Email me a new code" />
    </Form>
  );
}
