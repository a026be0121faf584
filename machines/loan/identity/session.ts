/** What every way of signing in ends with. */
import { assertEvent, assign, enqueueActions } from 'xstate';
import { replyTo } from '../../calls.ts';
import type { CreatedAccount } from '../calls.ts';
import { implement, type Now } from '../chart.ts';
import { detailsIn, type LoanContext } from '../context.ts';

function replyIn({ event }: Now): CreatedAccount | Omit<CreatedAccount, 'auth_method'> {
  return replyTo(event, 'createAccount', 'signIn', 'resume', 'verifyCode');
}

/** Another server need not say whose sign-in it is. */
function emailIn(now: Now): string {
  return replyIn(now).email ?? now.context.signInEmail ?? now.context.applicant.email ?? '';
}

/** Where the start form's answers differ from the account's, they are shown to be confirmed. */
function differences(
  typed: LoanContext['applicant'],
  held: Partial<Record<string, string>>,
): [string, string][] {
  return Object.entries(typed).filter(([name, answer]) => (held[name] ?? answer) !== answer);
}

export const forSessions = implement({
  guards: {
    // The server gives a browser's key back only to that key's account.
    isAnotherPerson(now) {
      const { resumeKey, session } = now.context;
      if (session?.email === emailIn(now)) return false;
      return resumeKey ? resumeKey.key !== replyIn(now).resume_key : session !== null;
    },
  },
  actions: {
    rememberEmail: assign(({ context, event }) => {
      assertEvent(event, ['SIGN_IN', 'EMAIL_CODE', 'HAVE_CODE']);
      const { email } = 'answers' in event ? event.answers : event;
      return { signInEmail: email ?? context.signInEmail };
    }),
    beginSession: enqueueActions((now) => {
      const [{ context, enqueue }, reply, email] = [now, replyIn(now), emailIn(now)];
      const { access_token: token = '', resume_key: key, typing_key: typingKey = null } = reply;
      const hasPin = !('auth_method' in reply && reply.auth_method === 'NONE');
      const typed = context.applicant.email === email ? context.applicant : {};
      const differing = context.session || !key ? [] : differences(typed, detailsIn(reply));
      enqueue.assign({
        ...(context.setAside?.key === key && context.setAside?.unsaved),
        ...(differing.length > 0 && { edited: ['startDetails'] }),
        session: { token, email, isEmailConfirmed: reply.email_verified !== false },
        resumeKey: key ? { key, hasPin, isUnderWay: true } : null,
        typingKey,
        applicant: { ...typed, ...detailsIn(reply), email },
        setAside: null,
        signInEmail: null,
        receipt: null,
        documentsToken: null,
        documents: null,
        sentFiles: {},
      });
      if (typingKey) enqueue.emit({ type: 'unsealTyping', typingKey });
      if (differing.length > 0)
        enqueue.emit({ type: 'restoreTyped', forms: { startDetails: Object.fromEntries(differing) } });
    }),
    headForWhereTheyLeftOff: assign(({ context: { destination } }) =>
      destination === 'start' || destination === 'entry' ? { destination: 'preview' } : {},
    ),
  },
});

export const whenProved = { guard: 'isOk', target: '#who.proved', description: 'Accepted' } as const;

export const promptStates = {
  asking: { description: 'The prompt waits for an answer.' },
  invalid: { meta: { label: 'Something missing' }, description: 'The prompt says what is missing.' },
  wrong: {
    meta: { label: 'Not accepted' },
    description: 'The prompt says why the answer was refused.',
    tags: 'wrong',
  },
} as const;

export const PROMPT_INVALID = {
  target: '.invalid',
  actions: 'clearProblem',
  description: 'Presses “Continue” with a box empty or wrong',
} as const;

export const whenNotProved = [
  { guard: 'hasFailed', target: 'asking', actions: 'toastProblem', description: 'No answer from the server' },
  { target: 'wrong', actions: 'showProblemOnPage', description: 'Refused' },
] as const;
