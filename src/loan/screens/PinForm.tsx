import { useEffect, type ReactNode } from 'react';
import { ERROR_CODES } from '../../../domain/contract/error-codes.ts';
import type { Answers, Fields } from '../../../domain/form.ts';
import { pinFields, unlockFields } from '../../../domain/loan/start.ts';
import { keyAsks, knownEmail } from '../../../machines/loan/progress.ts';
import { Button } from '../../ui/Button.tsx';
import { Field } from '../../wizard/form/Field.tsx';
import { Form } from '../../wizard/form/Form.tsx';
import { useAnswers } from '../../wizard/form/use-answers.ts';
import { Actions, SendButton } from '../../wizard/Actions.tsx';
import { Notice } from '../../wizard/parts.tsx';
import type { LoanView } from '../view.ts';
import { EmailCodeButton } from './EmailCodeButton.tsx';

/** With the browser's key it asks for one thing. Without, it asks for the email too, unless that is known. */
export function PinForm(view: LoanView): ReactNode {
  const { snapshot, send } = view;
  const { context } = snapshot;
  const { problem, returnTo, resumeKey, lockedFor, hasAddedCalls } = context;
  const [email, asks] = [knownEmail(context), keyAsks(context)];
  const secret = asks ?? 'pin';
  const { field, form, submit } = useAnswers<Fields, Answers>(view, {
    fields: asks ? unlockFields[asks] : pinFields,
    initial: { email: context.signInEmail ?? email },
    checksOn: 'try',
  });
  const { setValue, setError } = form;
  const busy = snapshot.hasTag('busy');
  const mistake = snapshot.matches({ signIn: { pin: 'wrong' } }) && problem?.toast.message;
  const holdsSomeone = returnTo === 'signIn' && (resumeKey ?? lockedFor) !== null;

  useEffect(() => {
    if (!mistake) return;
    if (secret === 'pin') setValue('pin', '');
    setError(secret, { message: mistake }, { shouldFocus: secret === 'pin' });
  }, [mistake, secret, setValue, setError]);

  function onValid(answers: Answers): void {
    const [pin, dob] = [String(answers.pin), String(answers.dob)];
    if (asks) send({ type: 'UNLOCK', answers: asks === 'pin' ? { pin } : { dob } });
    else send({ type: 'SIGN_IN', answers: { email: String(answers.email), pin } });
  }

  return (
    <Form onSubmit={() => submit(onValid)}>
      {problem?.errorCode === ERROR_CODES.keyEnded && (
        <Notice tone="warning">
          <p role="alert">{problem.toast.message}</p>
        </Notice>
      )}
      {!asks && email === null && <Field {...field('email')} />}
      <Field {...field(secret)} hint={email && `For ${email}`} />
      <Actions>
        <SendButton view={view} event={holdsSomeone ? 'START_AGAIN' : 'CANCEL'} variant="secondary">
          {holdsSomeone ? 'Not you?' : 'Cancel'}
        </SendButton>
        <Button type="submit" busy={busy && !snapshot.matches({ signIn: 'sendingCode' })} disabled={busy}>
          Continue
        </Button>
      </Actions>
      {asks && email === null ? (
        <p>
          {asks === 'pin'
            ? 'Forgotten your PIN, or have another account?'
            : 'Not working, or have another account?'}
          <br />
          <SendButton view={view} event="USE_EMAIL" variant="quiet">
            Sign in with your email
          </SendButton>
        </p>
      ) : !hasAddedCalls ? (
        <p>To get a new PIN, please contact us.</p>
      ) : (
        <EmailCodeButton
          {...view}
          form={form}
          lead={asks === 'dob' ? 'Not working?' : 'No PIN yet, or forgotten it?'}
          label="Email me a code"
          offersEntry
        />
      )}
    </Form>
  );
}
