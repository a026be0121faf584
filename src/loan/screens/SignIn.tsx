import type { ReactNode } from 'react';
import { Dialog } from '../../wizard/Dialog.tsx';
import { Intro } from '../../wizard/parts.tsx';
import type { LoanView } from '../view.ts';
import { CodeForm } from './CodeForm.tsx';
import { PinForm } from './PinForm.tsx';

const PIN = { title: 'Pin Required', lead: 'Enter your pin to continue!', Form: PinForm };
const CODE = {
  title: 'Verify your email',
  lead: 'Enter the code from our email, and choose the PIN that you will sign in with.',
  Form: CodeForm,
};

function promptFor({ snapshot }: LoanView): typeof PIN {
  const codeStates = ['code', 'checkingCode', 'resendingCode'] as const;
  return codeStates.some((state) => snapshot.matches({ signIn: state })) ? CODE : PIN;
}

export function SignInDialog(view: LoanView): ReactNode {
  const { title, lead, Form } = promptFor(view);
  return (
    <Dialog
      icon="lock"
      title={title}
      onEscape={() => view.send({ type: Form === PinForm ? 'CANCEL' : 'USE_PIN' })}
    >
      <p>{lead}</p>
      <Form {...view} />
    </Dialog>
  );
}

/** The same prompt as a page of its own, for the link in the email. */
export function VerifyEmail(view: LoanView): ReactNode {
  const { title, lead, Form } = promptFor(view);
  return (
    <>
      <Intro heading={title}>{lead}</Intro>
      {/* A second link opened in this tab brings a new code. */}
      <Form key={view.snapshot.context.emailedLink?.otp} {...view} />
    </>
  );
}
