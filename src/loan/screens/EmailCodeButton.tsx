import type { ReactNode } from 'react';
import type { UseFormReturn } from 'react-hook-form';
import { normaliseEmail } from '../../../domain/normalise.ts';
import { knownEmail } from '../../../machines/loan/progress.ts';
import { Button } from '../../ui/Button.tsx';
import type { FormValues } from '../../wizard/typed-answers.ts';
import type { LoanView } from '../view.ts';

interface EmailCodeButtonProps extends LoanView {
  /** The form whose email gets the code, unless the chart knows it. */
  form: UseFormReturn<FormValues>;
  lead: string;
  label: string;
  /** For someone back from their inbox on a reloaded page, whose code a new one would cancel. */
  offersEntry?: boolean;
}

export function EmailCodeButton(props: EmailCodeButtonProps): ReactNode {
  const { snapshot, send, form, lead, label, offersEntry } = props;
  const busy = snapshot.hasTag('busy');

  async function ask(type: 'EMAIL_CODE' | 'HAVE_CODE'): Promise<void> {
    const email = knownEmail(snapshot.context);
    if (email) return send({ type, email });
    const hasEmail = await form.trigger('email', { shouldFocus: true });
    return send(hasEmail ? { type, email: normaliseEmail(form.getValues('email')) } : { type: 'INVALID' });
  }

  const isSending =
    snapshot.matches({ signIn: 'sendingCode' }) || snapshot.matches({ signIn: 'resendingCode' });
  return (
    <p>
      {lead}
      <br />
      <Button variant="quiet" busy={isSending} disabled={busy} onClick={() => void ask('EMAIL_CODE')}>
        {label}
      </Button>
      <br />
      {offersEntry && (
        <Button variant="quiet" disabled={busy} onClick={() => void ask('HAVE_CODE')}>
          I already have a code
        </Button>
      )}
    </p>
  );
}
