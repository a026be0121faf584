import { assertEvent, assign } from 'xstate';
import { START } from '../../../domain/loan/steps.ts';
import { calling, replyTo, succeeded, waiting } from '../../calls.ts';
import { doubting, whenDoubtful } from '../../doubts.ts';
import { formStates, INVALID, whenNoAnswer, whenNotAccepted } from '../../form-step.ts';
import { tokenOf } from '../calls.ts';
import { chart, goTo, implement, page, whenSignedOut } from '../chart.ts';
import { FIRST_STEP, tokenIn } from '../progress.ts';
import { forForgetting, forgetTheLastPerson } from './forgetting.ts';
import { forSessions } from './session.ts';
import { forWho } from './who.ts';

export const forStart = implement({
  guards: {
    isKnownEmail: ({ event }) => succeeded(event) && replyTo(event, 'createAccount').auth_method === 'LOGIN',
    replacesAnother: ({ context, event }) => succeeded(event) && context.resumeKey !== null,
    canCheckReceipt: ({ context }) => tokenIn(context.receipt?.documents_url) !== undefined,
  },
  actions: {
    rememberApplicant: assign(({ event }) => {
      assertEvent(event, 'START');
      return { applicant: event.answers };
    }),
    dropSession: assign({ session: null, resumeKey: null, typingKey: null }),
    dropReceipt: assign({ receipt: null }),
    updateReceipt: assign(({ event }) =>
      succeeded(event) ? { documents: replyTo(event, 'fetchDocuments') } : {},
    ),
  },
});

export const start = chart
  .extend(forStart)
  .extend(forWho)
  .extend(forSessions)
  .extend(forForgetting)
  .createStateConfig({
    ...page('start', START.title),
    description: 'Asks who the applicant is, and makes their account.',
    initial: 'form',
    states: {
      form: {
        description: 'The start form.',
        initial: 'editing',
        states: {
          ...formStates,
          doubting,
          receipt: {
            description: 'The receipt for a submitted application stands above the start form.',
            on: {
              RETURN: {
                guard: 'canCheckReceipt',
                target: 'checkingReceipt',
                description: 'Comes back to this window',
              },
            },
          },
          checkingReceipt: {
            description: 'The server says which documents the receipt should still ask for.',
            tags: ['typing'],
            invoke: {
              ...calling('fetchDocuments'),
              input: ({ context }) => ({ token: tokenIn(context.receipt?.documents_url) ?? null }),
              onDone: {
                target: 'receipt',
                actions: 'updateReceipt',
                description: 'The server answers, or does not',
              },
            },
          },
        },
        on: {
          INVALID,
          START: [
            whenDoubtful('.doubting'),
            { target: 'creatingAccount', actions: 'rememberApplicant', description: 'Presses “Continue”' },
          ],
          BACK: { target: '#entry', description: 'Presses “Back”' },
          DISMISS: {
            guard: 'hasReceipt',
            target: '.editing',
            actions: 'dropReceipt',
            description: 'Presses “Dismiss”',
          },
        },
      },
      creatingAccount: {
        description: 'The server makes an account, or finds that the email already has one.',
        ...waiting,
        invoke: {
          ...calling('createAccount'),
          input: ({ context, event }) => {
            assertEvent(event, 'START');
            return {
              answers: event.answers,
              resumeKey: context.resumeKey?.key,
              referralCode: context.referralCode,
            };
          },
          onDone: [
            {
              guard: 'isKnownEmail',
              target: 'form',
              actions: ['dropReceipt', 'openSignInDialog'],
              description: 'The email has an account, so its PIN is needed (the server says LOGIN)',
            },
            {
              guard: 'replacesAnother',
              target: 'creatingPaymentAccount',
              actions: [forgetTheLastPerson, 'beginSession'],
              description: 'The email is new, and someone else used this browser last',
            },
            {
              guard: 'isOk',
              target: 'creatingPaymentAccount',
              actions: 'beginSession',
              description: 'The email is new, so no PIN is needed (the server says NONE)',
            },
            ...whenNotAccepted,
          ],
        },
      },
      creatingPaymentAccount: {
        description: 'The server makes the payment account.',
        ...waiting,
        invoke: {
          ...calling('createPaymentAccount'),
          input: ({ context }) => ({ ...tokenOf(context), applicant: context.applicant }),
          onDone: [
            { guard: 'isOk', target: 'pausing', actions: 'toastServerMessage', description: 'Account ready' },
            whenSignedOut('paymentAccountFailed'),
            {
              guard: 'isRefused',
              target: 'form.invalid',
              actions: ['toastProblem', 'dropSession'],
              description: 'The payment account is refused',
            },
            whenNoAnswer('paymentAccountFailed'),
          ],
        },
      },
      paymentAccountFailed: {
        description: 'The account exists, so only the payment account is tried again.',
        on: { RETRY: { target: 'creatingPaymentAccount', description: 'Presses “Try again”' } },
      },
      pausing: {
        description: 'A short pause, so that the success message can be read.',
        ...waiting,
        after: { welcomePause: { target: '#who', actions: goTo(FIRST_STEP), description: 'After 700 ms' } },
      },
    },
  });
