/** How the calls that make an account and sign in can end. */
import { ERROR_CODES as CODES } from '../../domain/contract/error-codes.ts';
import { someOf } from '../../domain/form.ts';
import type { Outcome } from '../../machines/calls.ts';
import type { Done, LoanCalls, SignedIn } from '../../machines/loan/calls.ts';
import type { LoanContext } from '../../machines/loan/context.ts';
import type { CodeEvent, Sent } from '../../machines/loan/events.ts';
import type { OutcomeSamples, Position } from '../flow.ts';
import { applicantOf } from './loan-events.ts';
import {
  CHANGE_FAILURES,
  conflict,
  FAILURES,
  forbidden,
  mayBeBasic,
  mayBeOurs,
  rivalDetails,
  type Answer,
  type At,
} from './loan-server.ts';
import { EARLIER_LOAN, SUBMITTED_ON } from './loan-submitted.ts';
import { declined, invalidField, NO_ANSWERS, ok, refusal, unauthorised, unsupported } from './outcomes.ts';
import { SECRETS } from './people.ts';

type AccountCalls = Pick<
  LoanCalls,
  | 'createAccount'
  | 'createPaymentAccount'
  | 'correctAccount'
  | 'choosePin'
  | 'signIn'
  | 'resume'
  | 'emailCode'
  | 'verifyCode'
>;

function said(label: string, message: string): Answer<Done> {
  return { label, data: () => ok({ status: 'success', message }) };
}

const KEY = 'resume-key';
const typing_key = 'c0de'.repeat(16);

function signedIn({ context, done }: At, more?: Partial<SignedIn>): Outcome<SignedIn> {
  return ok({
    access_token: context.session ? `${context.session.token}-again` : 'pin-token',
    resume_key: context.resumeKey?.key ?? KEY,
    typing_key,
    auth_method: 'LOGIN',
    ...applicantOf(context),
    ...someOf(done?.createAccount?.applicant ?? {}, ['firstname', 'lastname', 'email']),
    ...more,
  });
}

type Verifying = Position<LoanContext, Pick<Sent<CodeEvent>, 'answers'> & { choice: CodeEvent }>;
const isRecovering = ({ state }: At): boolean => state.startsWith('recovering');
const isFirstTry = (at: Verifying): boolean =>
  isRecovering(at) && at.input.answers.otp === SECRETS.code && at.input.choice === 'VERIFY';

const wrongPin = {
  ...unauthorised(
    'The PIN is refused',
    'wrong_pin',
    'That PIN did not work. Check that this is your account. If you have no PIN, or have forgotten it, you can get a code by email.',
  ),
  when: ({ input }: Position<LoanContext, { answers: { pin: string } }>) => input.answers.pin !== SECRETS.pin,
};

export const accountOutcomes: OutcomeSamples<AccountCalls, LoanContext> = {
  createAccount: {
    new: {
      label: 'The email is new',
      isUsual: true,
      data: () =>
        ok({
          auth_method: 'NONE',
          access_token: 'new-token',
          resume_key: KEY,
          typing_key,
          email_verified: false,
        }),
    },
    basic: {
      label: 'The email is new to a basic server, which has no PINs to choose',
      data: () => ok({ auth_method: 'NONE', access_token: 'new-token' }),
      when: ({ context }) => context.resumeKey === null,
    },
    known: { label: 'The email has an account', data: () => ok({ auth_method: 'LOGIN' }) },
    invalid: invalidField('bvn', 'A BVN has 11 digits'),
    ...NO_ANSWERS,
  },
  createPaymentAccount: {
    made: { ...said('The payment account is made', 'Your account is ready.'), isUsual: true },
    declined,
    ...FAILURES,
  },
  choosePin: {
    set: { ...said('The PIN is set', 'Your PIN is set.'), isUsual: true },
    taken: refusal(
      'A PIN has been chosen elsewhere',
      409,
      CODES.pinChosen,
      'You have a PIN already. To change it, sign out and ask for an emailed code.',
    ),
    unsupported,
    ...FAILURES,
  },
  correctAccount: {
    saved: {
      label: 'The server saves it',
      when: mayBeOurs,
      data({ context, input }) {
        const applicant = { ...input.answers, ...(input.keep === 'theirs' && rivalDetails(context)) };
        return ok({ status: 'success', applicant });
      },
    },
    unsupported: { ...unsupported, when: mayBeBasic },
    stale: conflict(rivalDetails),
    invalid: invalidField('telephone', 'Enter an 11-digit phone number, like 0803 555 0142'),
    ...CHANGE_FAILURES,
  },
  signIn: {
    accepted: {
      label: 'The PIN is accepted',
      data: signedIn,
      when: ({ input }) => input.answers.pin === SECRETS.pin,
    },
    otherPhone: {
      label: 'The PIN is accepted, and the account has another phone number',
      data: (at) => signedIn(at, { telephone: '08035550100' }),
      when: ({ state, input, context }) =>
        input.answers.pin === SECRETS.pin && state.startsWith('signIn.') && !context.session,
    },
    anotherPerson: {
      label: 'The PIN is accepted, and someone else used this browser last',
      data: (at) => signedIn(at, { resume_key: `${KEY}-of-theirs` }),
      when: ({ input, context }) =>
        input.answers.pin === SECRETS.pin && !context.session && context.resumeKey?.key === KEY,
    },
    refused: wrongPin,
    ...NO_ANSWERS,
  },
  emailCode: {
    sent: {
      ...said(
        'The code is sent',
        'If that address has an account, a code is on its way. We send up to 5 an hour, so use the newest.',
      ),
      when: mayBeOurs,
    },
    unsupported: { ...unsupported, when: (at) => isRecovering(at) && mayBeBasic(at) },
    limited: {
      label: 'This hour’s codes are all sent',
      data: () =>
        ok({
          status: 'success',
          is_limited: true,
          message:
            'No new code was sent, as that address has asked for 5 this hour. Use the newest one, or ask again in 60 minutes.',
        }),
      when: mayBeOurs,
    },
    refused: forbidden,
    ...NO_ANSWERS,
  },
  verifyCode: {
    accepted: {
      label: 'The code is accepted',
      data: (at) =>
        signedIn(at, {
          message: `Your email is confirmed${isRecovering(at) ? ' and your PIN is set' : ''}.`,
        }),
      when: ({ input }) => input.answers.otp === SECRETS.code,
    },
    mismatch: {
      ...refusal(
        'The account has another date of birth',
        409,
        CODES.canStartAfresh,
        'That date of birth is not the one on this account. Check it, or start afresh if someone else used your email address.',
      ),
      when: isFirstTry,
    },
    expired: { ...FAILURES.expired, when: (at) => !isRecovering(at) },
    confirmOwner: {
      ...refusal(
        'An application was submitted under this email',
        409,
        CODES.confirmOwner,
        'An application was sent to us under this email. Is it yours?',
        {
          application: { submitted_on: SUBMITTED_ON, loan_amount: EARLIER_LOAN.loan_amount },
        },
      ),
      when: (at) => isFirstTry(at) && !at.context.session,
    },
    refused: {
      ...unauthorised(
        'The code is refused',
        'wrong_code',
        'That code is not right. Check the email address and the newest code, or ask for a new one.',
      ),
      when: ({ input }) => input.answers.otp !== SECRETS.code,
    },
    ...NO_ANSWERS,
  },
  resume: {
    accepted: {
      label: 'The PIN is accepted',
      data: signedIn,
      when: ({ input }) => input.answers.pin === SECRETS.pin,
    },
    refused: wrongPin,
    ended: unauthorised(
      'This browser’s sign-in is too old',
      CODES.keyEnded,
      'This phone’s sign-in has ended. Your answers are safe: sign in with your email.',
    ),
    ...NO_ANSWERS,
  },
};
