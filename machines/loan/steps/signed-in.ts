/** What every way of signing in ends with. */
import type { Answers } from '../../../domain/form.ts';
import { when, type Guard } from '../../actions.ts';
import { refusedWith, valueOf, type Ended } from '../../calls.ts';
import { forgetProblem } from '../../form-step.ts';
import type { SignedIn } from '../calls.ts';
import { effect, guard, keep, update } from '../chart.ts';
import { detailsIn, type LoanContext } from '../context.ts';
import { askForStepInstead } from './pages.ts';
import { keyIn, signedOut } from './shared.ts';

type Reply = Ended<SignedIn>;

/** A key is used without an email, so there the reply says whose it is. */
function emailOf({ signInEmail }: LoanContext, reply: SignedIn | undefined): string {
  return signInEmail ?? reply?.email ?? '';
}

function isAnotherAccount(context: LoanContext, reply: SignedIn | undefined): boolean {
  const owner = context.session?.email ?? context.lockedFor;
  return owner !== null && owner !== emailOf(context, reply);
}

/** What was just typed on the start form, where the account holds something else. It is theirs to confirm. */
function newDetails(context: LoanContext, reply: SignedIn | undefined): Answers | null {
  const { applicant, session, returnTo } = context;
  if (session || returnTo !== 'start' || !reply?.resume_key) return null;
  const held: Answers = detailsIn(reply);
  const others = Object.entries(applicant).filter(([name, typed]) => (held[name] ?? typed) !== typed);
  return others.length > 0 ? Object.fromEntries(others) : null;
}

const keepSession = [
  effect(
    (context, event: Reply) => isAnotherAccount(context, valueOf(event)) && { type: 'forgetEverythingTyped' },
  ),
  effect((context, event: Reply) => {
    const review = newDetails(context, valueOf(event));
    return review && { type: 'restoreTyped', forms: { review } };
  }),
  keep((before, reply: SignedIn) => {
    const email = emailOf(before, reply);
    const context = isAnotherAccount(before, reply) ? signedOut(before) : before;
    const typed = context.applicant.email === email ? context.applicant : {};
    const hasUnlocked =
      before.returnTo === 'signIn' && (context.askedFor === 'start' || context.askedFor === 'entry');
    return {
      ...context,
      session: { token: reply.access_token, email },
      resumeKey: keyIn(reply),
      lockedFor: null,
      applicant: { ...typed, ...detailsIn(reply), email },
      receipt: null,
      ...(newDetails(before, reply) && { edited: ['review' as const] }),
      ...(hasUnlocked && { askedFor: 'preview' as const }),
    };
  }),
  askForStepInstead,
] as const;

export const whenSignedIn = when('isOk', '#routing', 'Signed in', keepSession);

export const keepEmail = update((_, asked: { email: string } | { answers: { email: string } }) => ({
  signInEmail: 'email' in asked ? asked.email : asked.answers.email,
}));

export const PROMPT_INVALID = {
  target: '.invalid',
  actions: forgetProblem,
  description: 'Continues with a box empty or wrong',
} as const;

export function endedWith(name: string, errorCode: string): Guard<LoanContext, Ended> {
  return guard(name, (_, event: Ended) => refusedWith(event, errorCode));
}
