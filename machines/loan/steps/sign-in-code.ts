/** Signing in with an emailed code, and what its holder may be asked first. */
import { ERROR_CODES } from '../../../domain/contract/error-codes.ts';
import { otherwise, when } from '../../actions.ts';
import { calling } from '../../calls.ts';
import { forgetProblem, keepProblem, NO_ANSWER, report, say } from '../../form-step.ts';
import { keysOf, tokenOf } from '../calls.ts';
import { chart, update } from '../chart.ts';
import { amend, type LoanContext } from '../context.ts';
import { CODE_EVENTS, expectEvent } from '../events.ts';
import { OPEN } from './pages.ts';
import { announceSuccess, noteBaseApi } from './shared.ts';
import { endedWith, keepEmail, PROMPT_INVALID, whenSignedIn } from './signed-in.ts';

const { canStartAfresh, canMendDob, confirmOwner } = ERROR_CODES;

/** Verifying may clear the bank accounts or replace the account, so the application is read again. */
const markBehind = update((context) =>
  context.hasAddedCalls && context.application.loanId !== null ? amend(context, { isBehind: true }) : {},
);

const emailCode = {
  ...calling('emailCode'),
  input: ({ context }: { context: LoanContext }) => ({
    ...tokenOf(context),
    email: context.signInEmail ?? '',
  }),
} as const;

const NO_CODES = 'We cannot email you a code. To get a new PIN, please contact us.';

const whenCodeSent = when('isOk', 'code', 'Code sent', [forgetProblem, announceSuccess]);

const check = (description: string) =>
  ({ target: '#signIn.checkingCode', actions: keepEmail, description }) as const;

export const sendingCode = chart.createStateConfig({
  description: 'The server emails a 6-digit code.',
  tags: ['busy'],
  invoke: {
    ...emailCode,
    onDone: [
      whenCodeSent,
      when('isUnsupported', 'pin.asking', 'This server sends no codes', [
        noteBaseApi,
        say('warning', NO_CODES),
      ]),
      otherwise('pin.asking', 'The code was not sent', report),
    ],
  },
});

export const code = chart.createStateConfig({
  description: 'The code form: the emailed code, the date of birth and a new PIN.',
  initial: 'asking',
  states: {
    asking: { description: 'The form waits for the code.' },
    invalid: { description: 'The form says what is missing.' },
    wrong: { description: 'The form says what is wrong with the code or the date of birth.' },
    mismatch: {
      description: 'Someone used this email with another date of birth. Its owner may start afresh.',
    },
    mistyped: {
      description: 'This browser made the account with another date of birth, which can be corrected.',
      on: { MEND_DOB: check('Corrects the date of birth') },
    },
  },
  on: {
    OPEN,
    INVALID: PROMPT_INVALID,
    VERIFY: check('Enters the code'),
    ASK_AFRESH: { target: 'afresh', description: 'Says that someone else used the email' },
    EMAIL_CODE: { target: 'resendingCode', actions: keepEmail, description: 'Asks for a new code' },
    USE_PIN: { target: 'pin', actions: forgetProblem, description: 'Uses the PIN instead' },
  },
});

const CANCEL = { target: 'code', description: 'Goes back to the code form' } as const;

export const askingOwner = chart.createStateConfig({
  description:
    'Shows the date and amount of an application that was sent under this email, and asks whose it is.',
  on: {
    OPEN,
    CLAIM: check('Says that it is theirs'),
    ASK_AFRESH: { target: 'afresh', description: 'Says that it is not' },
  },
});

export const afresh = chart.createStateConfig({
  description: 'Says what starting afresh leaves behind, and how to mend a mistyped date of birth instead.',
  on: { OPEN, CANCEL, START_AFRESH: check('Starts afresh') },
});

export const resendingCode = chart.createStateConfig({
  description: 'The server emails a new code.',
  tags: ['busy'],
  invoke: { ...emailCode, onDone: [whenCodeSent, otherwise('code', 'The code was not sent', report)] },
});

export const checkingCode = chart.createStateConfig({
  description: 'The server checks the code and sets the PIN.',
  tags: ['busy'],
  invoke: {
    ...calling('verifyCode'),
    input: ({ context, event }) => {
      const { type: choice, answers } = expectEvent(event, ...CODE_EVENTS);
      return { ...keysOf(context), answers, choice };
    },
    onDone: [
      { ...whenSignedIn, actions: [...(whenSignedIn.actions ?? []), markBehind] },
      when(endedWith('canStartAfresh', canStartAfresh), 'code.mismatch', 'Right code, another date of birth'),
      when(endedWith('canMendDob', canMendDob), 'code.mistyped', 'The same, on the browser that applied'),
      when(
        endedWith('mustAskOwner', confirmOwner),
        'askingOwner',
        'Something was submitted from another browser',
        keepProblem,
      ),
      when('hasFailed', 'code.asking', NO_ANSWER, report),
      otherwise('code.wrong', 'Wrong code', keepProblem),
    ],
  },
});
