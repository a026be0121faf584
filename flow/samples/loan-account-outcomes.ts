/** How the calls that make an account and sign in can end. */
import { ERROR_CODES as CODES } from '../../domain/contract/error-codes.ts';
import type { Outcome } from '../../machines/calls.ts';
import type { Done, LoanCalls, SignedIn } from '../../machines/loan/calls.ts';
import type { LoanContext } from '../../machines/loan/context.ts';
import type { OutcomeSamples } from '../flow.ts';
import { applicantOf } from './loan-events.ts';
import { conflict, FAILURES, forbidden, mayBeBasic, mayBeOurs, type Answer, type At } from './loan-server.ts';
import { declined, invalidField, NO_ANSWERS, ok, refusal, unauthorised, unsupported } from './outcomes.ts';
import { ELSEWHERE, SECRETS } from './people.ts';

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

const wrongCode = unauthorised('The code is refused', 'That code is wrong or has expired.');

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
    made: { ...done('The payment account is made', 'Your account has been created.'), isUsual: true },
    declined,
    ...FAILURES,
  },
  correctAccount: {
    saved: { ...done('The server saves it', 'Saved'), when: mayBeOurs },
    unsupported: { ...unsupported, when: mayBeBasic },
    stale: conflict(ELSEWHERE.start),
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
      ...unauthorised('The PIN is refused', 'That email or PIN is not right.'),
      when: ({ input }) => input.answers.pin !== SECRETS.pin,
    },
    ...NO_ANSWERS,
  },
  emailCode: {
    sent: { ...done('The code is sent', 'We have emailed you a code.'), when: mayBeOurs },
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
        'That date of birth does not match.',
      ),
      when: ({ input }) => input.answers.otp === SECRETS.code && !input.startAfresh,
    },
    refused: { ...wrongCode, when: ({ input }) => input.answers.otp !== SECRETS.code },
    ...NO_ANSWERS,
  },
};
