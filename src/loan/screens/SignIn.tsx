import type { ComponentType, ReactNode } from 'react';
import { keyAsks } from '../../../machines/loan/progress.ts';
import { Dialog } from '../../wizard/Dialog.tsx';
import { Intro } from '../../wizard/parts.tsx';
import type { LoanView } from '../view.ts';
import { CodeForm } from './CodeForm.tsx';
import { PinForm } from './PinForm.tsx';

const SAFE = 'We keep your application locked, in case this phone is shared.';

const PROMPTS = {
  pin: ['Pin Required', 'Enter your pin to continue!'],
  dob: ['Confirm that it is you', 'Enter your date of birth to continue.'],
  unlockWithPin: ['Welcome back', `${SAFE} Enter your PIN to carry on.`],
  unlockWithDob: ['Welcome back', `${SAFE} Enter your date of birth to carry on.`],
  email: ['My application', 'Sign in with the email that you applied with.'],
  code: [
    'Verify your email',
    'Enter the code from our email, and choose the PIN that you will sign in with.',
  ],
  owner: [
    'Is this application yours?',
    'It was sent to us under your email address, from another phone or browser.',
  ],
  afresh: [
    'Start afresh?',
    'You get an empty account. All that was typed, uploaded or submitted under this email is left behind, and you cannot open it again.',
  ],
} as const;

function promptFor({ snapshot }: LoanView): { title: string; lead: string; form: ComponentType<LoanView> } {
  const { context } = snapshot;
  const asks = keyAsks(context);
  const isPage = context.returnTo === 'signIn';
  const using = (name: keyof typeof PROMPTS, form = PinForm): ReturnType<typeof promptFor> => ({
    title: PROMPTS[name][0],
    lead: PROMPTS[name][1],
    form,
  });

  if (snapshot.matches({ signIn: 'askingOwner' })) return using('owner', CodeForm);
  if (snapshot.matches({ signIn: 'afresh' })) return using('afresh', CodeForm);
  if (
    (['code', 'checkingCode', 'resendingCode'] as const).some((state) => snapshot.matches({ signIn: state }))
  )
    return using('code', CodeForm);
  if (isPage) return using(asks === 'dob' ? 'unlockWithDob' : asks ? 'unlockWithPin' : 'email');
  return using(asks === 'dob' ? 'dob' : 'pin');
}

/** A form starts anew when it asks for something else, or a second link brings a new code. */
function keyOf(
  { snapshot: { context } }: LoanView,
  form: ComponentType<LoanView>,
): string | null | undefined {
  return form === PinForm ? keyAsks(context) : context.emailedLink?.otp;
}

export function SignInDialog(view: LoanView): ReactNode {
  const { title, lead, form: Form } = promptFor(view);
  const escape = (): void =>
    view.send({ type: view.snapshot.matches({ signIn: 'code' }) ? 'USE_PIN' : 'CANCEL' });
  return (
    <Dialog icon="lock" title={title} onEscape={escape}>
      <p>{lead}</p>
      <Form key={keyOf(view, Form)} {...view} />
    </Dialog>
  );
}

/** The same prompt as a page of its own: for a locked tab, "My application" and the link in the email. */
export function SignInPage(view: LoanView): ReactNode {
  const { title, lead, form: Form } = promptFor(view);
  return (
    <>
      <Intro heading={title}>{lead}</Intro>
      <Form key={keyOf(view, Form)} {...view} />
    </>
  );
}
