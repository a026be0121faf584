import { formStates, NO_ANSWER } from '../../form-step.ts';
import { signedIn } from '../calls.ts';
import { chart } from '../chart.ts';
import { expectEvent } from '../events.ts';
import { INVALID, OPEN, page, report, whenNotAccepted, whenSignedOut } from './shared.ts';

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
        receipt: { description: 'The receipt for a submitted application stands above the start form.' },
      },
      on: {
        OPEN,
        INVALID,
        START: { target: 'creatingAccount', actions: 'keepApplicant', description: 'Continues' },
        BACK: { target: '#entry', description: 'Goes back' },
        DISMISS: {
          guard: 'hasReceipt',
          target: '.editing',
          actions: 'dropReceipt',
          description: 'Dismisses the receipt',
        },
      },
    },
    creatingAccount: {
      description: 'The server makes an account, or finds that the email already has one.',
      tags: ['busy'],
      invoke: {
        id: 'createAccount',
        src: 'createAccount',
        input: ({ event }) => expectEvent(event, 'START').answers,
        onDone: [
          {
            guard: 'isKnownEmail',
            target: '#signIn',
            actions: 'dropReceipt',
            description: 'Has an account (LOGIN)',
          },
          {
            guard: 'isOk',
            target: 'creatingPaymentAccount',
            actions: 'keepNewAccount',
            description: 'New applicant (NONE)',
          },
          ...whenNotAccepted,
        ],
      },
    },
    creatingPaymentAccount: {
      description: 'The server makes the payment account.',
      tags: ['busy'],
      invoke: {
        id: 'createPaymentAccount',
        src: 'createPaymentAccount',
        input: ({ context }) => ({ ...signedIn(context), applicant: context.applicant }),
        onDone: [
          { guard: 'isOk', target: 'pausing', actions: 'announceSuccess', description: 'Account ready' },
          whenSignedOut,
          {
            guard: 'isRefused',
            target: 'form.invalid',
            actions: [...report, 'dropSession'],
            description: 'The payment account is refused',
          },
          { target: 'paymentAccountFailed', actions: report, description: NO_ANSWER },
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
      after: { welcomePause: { target: '#opening', description: 'After 700 ms' } },
    },
  },
});
