/** How the calls that make an account and sign in can end. */
import { ERROR_CODES as CODES } from '../../domain/contract/error-codes.ts';
import type { Outcome } from '../../machines/calls.ts';
import type { Done, LoanCalls, SignedIn } from '../../machines/loan/calls.ts';
import type { LoanContext } from '../../machines/loan/context.ts';
import type { OutcomeSamples } from '../flow.ts';
import { applicantOf } from './loan-events.ts';
import {
  conflict,
  FAILURES,
  forbidden,
  mayBeBasic,
  mayBeOurs,
  rivalDetails,
  type Answer,
  type At,
} from './loan-server.ts';
import { declined, invalidField, NO_ANSWERS, ok, refusal, unauthorised, unsupported } from './outcomes.ts';
import { SECRETS } from './people.ts';

type AccountCalls = Pick<
  LoanCalls,
  'createAccount' | 'createPaymentAccount' | 'correctAccount' | 'signIn' | 'emailCode' | 'verifyCode'
>;

function done(label: string, message: string): Answer<Done> {
  return { label, data: () => ok({ status: 'success', message }) };
}

function signedIn({ context }: At): Outcome<SignedIn> {
  return ok({
    access_token: context.session ? `${context.session.token}-again` : 'pin-token',
    ...applicantOf(context),
  });
}

const wrongCode = unauthorised(
  'The code is refused',
  'wrong_code',
  'That code or date of birth is not right, or the code is used or too old. Check both, or ask for a new code.',
);

export const accountOutcomes: OutcomeSamples<AccountCalls, LoanContext> = {
  createAccount: {
    new: {
      label: 'The email is new',
      isUsual: true,
      data: () => ok({ auth_method: 'NONE', access_token: 'new-token' }),
    },
    known: { label: 'The email has an account', data: () => ok({ auth_method: 'LOGIN' }) },
    invalid: invalidField('bvn', 'This BVN does not match your name.'),
    ...NO_ANSWERS,
  },
  createPaymentAccount: {
    made: { ...done('The payment account is made', 'Your account is ready.'), isUsual: true },
    declined,
    ...FAILURES,
  },
  correctAccount: {
    saved: {
      label: 'The server saves it',
      when: mayBeOurs,
      data({ context, input }) {
        const applicant = { ...input.answers, ...(context.keep === 'theirs' && rivalDetails(context)) };
        return ok({ status: 'success', applicant });
      },
    },
    unsupported: { ...unsupported, when: mayBeBasic },
    stale: conflict(rivalDetails),
    invalid: invalidField('telephone', 'This phone number cannot be used.'),
    ...FAILURES,
  },
  signIn: {
    accepted: {
      label: 'The PIN is accepted',
      data: signedIn,
      when: ({ input }) => input.answers.pin === SECRETS.pin,
    },
    refused: {
      ...unauthorised(
        'The PIN is refused',
        'wrong_pin',
        'That PIN did not work. If you have no PIN yet, or have forgotten it, we can email you a code.',
      ),
      when: ({ input }) => input.answers.pin !== SECRETS.pin,
    },
    ...NO_ANSWERS,
  },
  emailCode: {
    sent: {
      ...done(
        'The code is sent',
        'If that address has an account, a code is on its way. We send up to 5 an hour, so use the newest.',
      ),
      when: mayBeOurs,
    },
    unsupported: { ...unsupported, when: mayBeBasic },
    refused: forbidden,
    ...NO_ANSWERS,
  },
  verifyCode: {
    accepted: {
      label: 'The code is accepted',
      data: signedIn,
      when: ({ input }) => input.answers.otp === SECRETS.code,
    },
    mismatch: {
      ...refusal(
        'The account has another date of birth',
        409,
        CODES.canStartAfresh,
        'That date of birth is not the one on this account. Check it, or start afresh if someone else used your email address.',
      ),
      when: ({ input }) => input.answers.otp === SECRETS.code && !input.startAfresh,
    },
    refused: { ...wrongCode, when: ({ input }) => input.answers.otp !== SECRETS.code },
    ...NO_ANSWERS,
  },
};
