import { NO_ANSWER } from '../../form-step.ts';
import { onLoan } from '../calls.ts';
import { chart } from '../chart.ts';
import { ROUTES } from '../pages.ts';
import { OPEN, page, report, whenOutOfDate, whenSignedOut } from './shared.ts';

export const preview = chart.createStateConfig({
  ...page('preview'),
  description: 'Shows every answer, to be checked and submitted.',
  initial: 'checking',
  states: {
    checking: {
      description: 'The applicant reads the breakdown.',
      entry: 'arriveAtPreview',
      on: {
        OPEN,
        SUBMIT: { target: 'submitting', description: 'Submits' },
        CHANGE: { target: '#routing', actions: 'aimAtChange', description: 'Changes a section' },
        BACK: { target: '#account', description: 'Goes back' },
      },
    },
    submitting: {
      description: 'The server takes the application.',
      tags: ['busy'],
      invoke: {
        id: 'submit',
        src: 'submit',
        input: ({ context }) => ({ ...onLoan(context), applicant: context.applicant }),
        onDone: [
          {
            guard: 'isOk',
            target: '#submitted',
            actions: ['keepReceipt', 'forgetEverythingTyped'],
            description: 'Submitted',
          },
          {
            guard: 'hasOfferChanged',
            target: '#offer',
            actions: [...report, 'clearOffer'],
            description: 'The offer has changed',
          },
          whenOutOfDate,
          whenSignedOut,
          { guard: 'isRefused', target: 'checking', actions: report, description: 'The server refuses' },
          { target: 'checking', actions: report, description: NO_ANSWER },
        ],
      },
    },
  },
});

const finish = { target: '#start.form.receipt', actions: 'openRedirect' } as const;

export const submitted = chart.createStateConfig({
  id: 'submitted',
  meta: { route: ROUTES.preview },
  description: 'A dialog confirms the application, and counts down to the bank-statement page.',
  exit: 'reset',
  after: { countdown: { ...finish, description: 'After 5 seconds' } },
  on: { OPEN, CONTINUE: { ...finish, description: 'Goes now' } },
});
