import type { Documents } from '../../../domain/contract/submitted.ts';
import { otherwise, when } from '../../actions.ts';
import { calling, valueOf, type Ended } from '../../calls.ts';
import { formStates, INVALID, NO_ANSWER, report, whenNotAccepted } from '../../form-step.ts';
import { tokenOf, type CreatedAccount } from '../calls.ts';
import { chart, guard, keep, update } from '../chart.ts';
import { expectEvent, type Sent } from '../events.ts';
import { FIRST_STEP, tokenIn } from '../progress.ts';
import { askFor, OPEN, page } from './pages.ts';
import {
  announceSuccess,
  canCheckReceipt,
  hasReceipt,
  keyIn,
  nothingUnderWay,
  whenSignedOut,
} from './shared.ts';

const isKnownEmail = guard(
  'isKnownEmail',
  (_, event: Ended<CreatedAccount>) => valueOf(event)?.auth_method === 'LOGIN',
);

const keepApplicant = update((_, { answers }: Sent<'START'>) => ({ applicant: answers }));
const dropReceipt = update(() => ({ receipt: null }));
const dropSession = update((context) => ({ session: null, ...nothingUnderWay(context) }));
const keepNewAccount = keep(({ applicant }, reply: CreatedAccount) => ({
  receipt: null,
  resumeKey: keyIn(reply),
  session: { token: reply.access_token ?? '', email: applicant.email ?? '' },
}));

export const start = chart.createStateConfig({
  ...page('start'),
  description: 'Asks who the applicant is, and makes their account.',
  initial: 'form',
  states: {
    form: {
      description: 'The start form.',
      initial: 'editing',
      states: {
        ...formStates,
        receipt: {
          description: 'The receipt for a submitted application stands above the start form.',
          on: { RETURN: when(canCheckReceipt, 'checkingReceipt', 'Comes back to this window') },
        },
        checkingReceipt: {
          description: 'The server says which documents the receipt should still ask for.',
          tags: ['typing'],
          invoke: {
            ...calling('fetchDocuments'),
            input: ({ context }) => ({ token: tokenIn(context.receipt?.documents_url) ?? null }),
            onDone: otherwise(
              'receipt',
              'Whatever it says',
              keep((_, documents: Documents) => ({ documents })),
            ),
          },
        },
      },
      on: {
        OPEN,
        INVALID,
        START: { target: 'creatingAccount', actions: keepApplicant, description: 'Continues' },
        BACK: { target: '#entry', description: 'Goes back' },
        DISMISS: when(hasReceipt, '.editing', 'Dismisses the receipt', dropReceipt),
      },
    },
    creatingAccount: {
      description: 'The server makes an account, or finds that the email already has one.',
      tags: ['busy'],
      invoke: {
        ...calling('createAccount'),
        input: ({ context, event }) => ({
          answers: expectEvent(event, 'START').answers,
          resumeKey: context.resumeKey?.key,
        }),
        onDone: [
          when(isKnownEmail, '#signIn', 'Has an account (LOGIN)', dropReceipt),
          when('isOk', 'creatingPaymentAccount', 'New applicant (NONE)', keepNewAccount),
          ...whenNotAccepted,
        ],
      },
    },
    creatingPaymentAccount: {
      description: 'The server makes the payment account.',
      tags: ['busy'],
      invoke: {
        ...calling('createPaymentAccount'),
        input: ({ context }) => ({ ...tokenOf(context), applicant: context.applicant }),
        onDone: [
          when('isOk', 'pausing', 'Account ready', announceSuccess),
          whenSignedOut,
          when('isRefused', 'form.invalid', 'The payment account is refused', [...report, dropSession]),
          otherwise('paymentAccountFailed', NO_ANSWER, report),
        ],
      },
    },
    paymentAccountFailed: {
      description: 'The account exists, so only the last call is offered again.',
      on: { OPEN, RETRY: { target: 'creatingPaymentAccount', description: 'Tries again' } },
    },
    pausing: {
      description: 'A short pause, so that the success message can be read.',
      tags: ['busy'],
      after: {
        welcomePause: { target: '#opening', actions: askFor(FIRST_STEP), description: 'After 700 ms' },
      },
    },
  },
});
