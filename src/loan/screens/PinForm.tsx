import { useEffect, type ReactNode } from 'react';
import { pinAnswers } from '../../../domain/forms.ts';
import { knownEmail } from '../../../machines/loan/progress.ts';
import { Button } from '../../ui/Button.tsx';
import { TextField } from '../../wizard/form/fields.tsx';
import { Form } from '../../wizard/form/Form.tsx';
import { useAnswers } from '../../wizard/form/use-answers.ts';
import { Actions } from '../../wizard/Actions.tsx';
import type { LoanView } from '../view.ts';
import { EmailCodeButton } from './EmailCodeButton.tsx';

const LABELS = { email: 'Email', pin: 'PIN' };

export function PinForm(view: LoanView): ReactNode {
  const { snapshot, send } = view;
  const { context } = snapshot;
  const email = knownEmail(context);
  const { field, form, submit } = useAnswers(view, {
    schema: pinAnswers,
    labels: LABELS,
    initial: { email: context.signInEmail },
    checksOn: 'try',
  });
  const { setValue, setError } = form;
  const isWrong = snapshot.matches({ signIn: { pin: 'wrong' } });

  useEffect(() => {
    if (!isWrong) return;
    setValue('pin', '');
    setError('pin', { message: 'That did not work. Try again, or ask for a code.' }, { shouldFocus: true });
  }, [isWrong, setValue, setError]);

  return (
    <Form onSubmit={() => submit((answers) => send({ type: 'SIGN_IN', answers }))}>
      {email === null && <TextField {...field('email')} kind="email" autoComplete="email" />}
      <TextField {...field('pin')} kind="pin" hint={email && `For ${email}`} />
      <Actions>
        <Button
          variant="secondary"
          disabled={snapshot.hasTag('busy')}
          onClick={() => send({ type: 'CANCEL' })}
        >
          Cancel
        </Button>
        <Button
          type="submit"
          busy={snapshot.matches({ signIn: 'checkingPin' })}
          disabled={snapshot.hasTag('busy')}
        >
          Continue
        </Button>
      </Actions>
      {context.canEmailCodes ? (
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
