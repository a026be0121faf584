import type { Receipt } from '../../../domain/contract/application.ts';
import { otherwise, when } from '../../actions.ts';
import { calling } from '../../calls.ts';
import { forgetEverythingTyped, NO_ANSWER, report } from '../../form-step.ts';
import { onLoan } from '../calls.ts';
import { chart, effect, keep, update } from '../chart.ts';
import type { Sent } from '../events.ts';
import { whenOfferChanged } from './offer.ts';
import { backFrom } from './order.ts';
import { endChange, OPEN, page } from './pages.ts';
import { nothingUnderWay, signOut, whenOutOfDate, whenSignedOut } from './shared.ts';

const beginChange = update((_, { page }: Sent<'CHANGE'>) => ({
  askedFor: page,
  isChangingFromPreview: true,
}));
const forgetHeldSubmit = update(() => ({ wasSubmitHeld: false }));
const keepReceipt = keep((context, receipt: Receipt) => ({
  receipt: { ...receipt, email: context.applicant.email },
  ...nothingUnderWay(context),
}));
const openRedirect = effect(({ receipt }) =>
  receipt?.redirect_url ? { type: 'openWindow', url: receipt.redirect_url } : null,
);

export const preview = chart.createStateConfig({
  ...page('preview', 'Check and submit'),
  description: 'Shows every answer, to be checked and submitted.',
  initial: 'checking',
  states: {
    checking: {
      description: 'The applicant reads the breakdown.',
      entry: endChange,
      exit: forgetHeldSubmit,
      on: {
        OPEN,
        SUBMIT: { target: 'submitting', description: 'Submits' },
        CHANGE: { target: '#routing', actions: beginChange, description: 'Changes a section' },
        BACK: backFrom('preview'),
      },
    },
    submitting: {
      description: 'The server takes the application.',
      tags: ['busy'],
      invoke: {
        ...calling('submit'),
        input: ({ context }) => ({
          ...onLoan(context),
          applicant: context.hasAddedCalls ? context.applicant : undefined,
        }),
        onDone: [
          when('isOk', '#submitted', 'Submitted', [keepReceipt, forgetEverythingTyped]),
          { ...whenOfferChanged, target: '#offer' },
          whenOutOfDate,
          whenSignedOut,
          when('isRefused', 'checking', 'The server refuses', report),
          otherwise('checking', NO_ANSWER, report),
        ],
      },
    },
  },
});

const finish = { target: '#start.form.receipt', actions: openRedirect } as const;

export const submitted = chart.createStateConfig({
  id: 'submitted',
  meta: page('preview').meta,
  description: 'A dialog confirms the application, and counts down to the bank-statement page.',
  exit: signOut,
  after: { countdown: { ...finish, description: 'After 5 seconds' } },
  on: { OPEN, CONTINUE: { ...finish, description: 'Goes now' } },
});
