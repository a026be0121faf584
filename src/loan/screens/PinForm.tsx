import { useEffect, type ReactNode } from 'react';
import { pinFields } from '../../../domain/loan/start.ts';
import { knownEmail } from '../../../machines/loan/progress.ts';
import { Button } from '../../ui/Button.tsx';
import { Field } from '../../wizard/form/Field.tsx';
import { Form } from '../../wizard/form/Form.tsx';
import { useAnswers } from '../../wizard/form/use-answers.ts';
import { Actions, SendButton } from '../../wizard/Actions.tsx';
import type { LoanView } from '../view.ts';
import { EmailCodeButton } from './EmailCodeButton.tsx';

export function PinForm(view: LoanView): ReactNode {
  const { snapshot, send } = view;
  const { context } = snapshot;
  const email = knownEmail(context);
  const { field, form, submit } = useAnswers(view, {
    fields: pinFields,
    initial: { email: context.signInEmail },
    checksOn: 'try',
  });
  const { setValue, setError } = form;
  const busy = snapshot.hasTag('busy');
  const isWrong = snapshot.matches({ signIn: { pin: 'wrong' } });

  useEffect(() => {
    if (!isWrong) return;
    setValue('pin', '');
    setError('pin', { message: 'That did not work. Try again, or ask for a code.' }, { shouldFocus: true });
  }, [isWrong, setValue, setError]);

  return (
    <Form onSubmit={() => submit((answers) => send({ type: 'SIGN_IN', answers }))}>
      {email === null && <Field {...field('email')} />}
      <Field {...field('pin')} hint={email && `For ${email}`} />
      <Actions>
        <SendButton view={view} event="CANCEL" variant="secondary">
          Cancel
        </SendButton>
        <Button type="submit" busy={snapshot.matches({ signIn: 'checkingPin' })} disabled={busy}>
          Continue
        </Button>
      </Actions>
      {context.hasAddedCalls ? (
        <EmailCodeButton
          {...view}
          form={form}
          lead="No PIN yet, or forgotten it?"
          label="Email me a code"
          offersEntry
        />
      ) : (
        <p>To get a new PIN, please contact us.</p>
      )}
    </Form>
  );
}
