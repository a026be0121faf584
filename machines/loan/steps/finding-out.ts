import * as v from 'valibot';
import { assign, enqueueActions } from 'xstate';
import { ruleOf } from '../../../domain/form.ts';
import { placeOf } from '../../../domain/loan/progress.ts';
import { startFields } from '../../../domain/loan/start.ts';
import { replyTo, succeeded } from '../../calls.ts';
import { withoutPicks } from '../../files.ts';
import { say } from '../../form-step.ts';
import * as shared from '../../unanswered.ts';
import { tokenOf, type FindingOut } from '../calls.ts';
import { chart, implement, whenSignedOut, type Now } from '../chart.ts';
import { amend, withApplicant, type LoanContext } from '../context.ts';

/** Its page can send it again. */
function isFromTheWizard({ unanswered }: LoanContext): boolean {
  return unanswered?.page === 'startDetails' || placeOf(unanswered?.page ?? '') >= 0;
}

const isToBeUndone = ({ unanswered }: LoanContext): boolean => unanswered?.since === 'undone';

export const forFindingOut = implement({
  guards: {
    canSendAgain: ({ context }) => isFromTheWizard(context),
    wasUndone: ({ context, event }) => isToBeUndone(context) && succeeded(event),
  },
  actions: {
    // Whatever it changed is then read, by the page that shows it.
    markWhatMayHaveChanged: assign(({ context, event }) => {
      const [{ was_done, applicant }, { page = 'start', tries = 0 }] = [
        replyTo(event, 'findOut'),
        { ...context.unanswered },
      ];
      const isOnLoan = placeOf(page) >= 0 && context.application.loanId !== null;
      const mayHaveChanged = isOnLoan && (was_done || tries > 1 || isToBeUndone(context));
      return {
        ...withApplicant(context, applicant ?? undefined),
        ...(mayHaveChanged && amend(context, { isBehind: true })),
        needsDetails: context.needsDetails && !applicant?.bvn,
      };
    }),
    claimStoredFile: assign(({ context: { outbox, sentFiles }, event }) => {
      const [{ document }, sent] = [replyTo(event, 'findOut'), outbox.find(({ wasTried }) => wasTried)];
      if (!document || !sent) return {};
      return {
        sentFiles: { ...sentFiles, [document.id]: { name: sent.name, removalKey: document.removal_key } },
      };
    }),
    dropWhatWasSaved: enqueueActions(({ context: { unanswered, edited, picks, outbox }, enqueue }) => {
      if (!unanswered) return;
      const { page, since } = unanswered;
      // Wherever they were going, it was submitted: that page leads to the receipt.
      if (page === 'preview') return enqueue.assign({ destination: page });
      const others = edited.filter((one) => one !== page);
      if (since === 'typed' && page !== 'offer') return enqueue.assign({ edited: [...others, page] });
      enqueue.emit({ type: 'forgetTyped', page });
      const rest = outbox.filter(({ wasTried }) => !wasTried);
      return enqueue.assign({ edited: others, picks: withoutPicks(picks, page), outbox: rest, answers: {} });
    }),
    markNotSubmitted: assign(({ context }) =>
      context.unanswered?.page === 'preview' ? { heldFor: [] } : {},
    ),
    sayWhetherUndone: enqueueActions(({ event, enqueue }) => {
      const toast = replyTo(event, 'findOut').was_done
        ? ({
            tone: 'warning',
            message: 'That change had reached us, and it is too late to undo it. You can change it again.',
          } as const)
        : ({ tone: 'success', message: 'Your changes are undone.' } as const);
      enqueue.emit({ type: 'toast', toast });
    }),
    returnToUnanswered: assign(({ context: { unanswered, destination } }) => ({
      destination: unanswered?.page ?? destination,
      // An Undo that could not be passed on still stands.
      unanswered: unanswered && { ...unanswered, since: unanswered.since ?? 'typed' },
    })),
  },
});

function input({ context }: Now): FindingOut {
  const { applicant, application, unanswered } = context;
  // Details that were never whole cannot be gone back to.
  const details = v.safeParse(ruleOf(startFields), applicant);
  const before = details.success ? { applicant: details.output } : undefined;
  const undo = unanswered?.page === 'startDetails' ? before : { revision: application.revision ?? 0 };
  return { ...tokenOf(context), undo: isToBeUndone(context) ? undo : undefined };
}

const found = { target: '#routing' } as const;
const backToItsPage = {
  guard: 'canSendAgain',
  target: '#choosingPage',
  actions: 'returnToUnanswered',
} as const;

export const findingOut = chart.extend(forFindingOut).createStateConfig({
  ...shared.findingOut,
  meta: { page: 'findingOut', title: 'No answer' },
  initial: 'deciding',
  states: {
    deciding: {
      description: 'Decides whether this server can be asked.',
      always: [
        { guard: 'hasAddedCalls', target: 'asking', description: 'This server can be asked' },
        { target: 'cannotAsk', description: 'The site’s API has no way to ask' },
      ],
    },
    asking: {
      ...shared.asking,
      invoke: {
        ...shared.findOut,
        input,
        onDone: [
          {
            ...found,
            guard: 'wasUndone',
            actions: ['markWhatMayHaveChanged', 'sayWhetherUndone', 'forgetUnanswered'],
            description: 'The server has taken it back, if it could',
          },
          {
            ...found,
            guard: 'wasDone',
            actions: [
              'markWhatMayHaveChanged',
              'claimStoredFile',
              'dropWhatWasSaved',
              'sayWhetherItArrived',
              'forgetUnanswered',
            ],
            description: 'The server did get it',
          },
          {
            ...found,
            guard: 'isOk',
            actions: [
              'markWhatMayHaveChanged',
              'sayWhetherItArrived',
              'markNotSubmitted',
              'forgetUnanswered',
            ],
            description: 'The server did not get it',
          },
          { guard: 'isUnsupported', target: 'cannotAsk', description: 'This server does not say' },
          whenSignedOut('unknown'),
          shared.whenStillUnknown,
        ],
      },
    },
    cannotAsk: {
      description: 'The server cannot be asked, so sending it again is the way to find out.',
      always: [
        {
          ...backToItsPage,
          actions: [
            backToItsPage.actions,
            say('warning', 'Please send this page again first, so that we are sure to have it.'),
          ],
          description: 'It was a step, or the submit',
        },
        { ...found, actions: 'forgetUnanswered', description: 'Its page reads the outcome anyway' },
      ],
    },
    unknown: {
      ...shared.stillUnknown,
      on: {
        RETRY: shared.ASK_AGAIN,
        RETURN: { ...shared.ASK_AGAIN, description: 'Comes back to this window, or online' },
        CANCEL: { ...backToItsPage, description: 'Presses “Back to my answers”' },
      },
    },
  },
});
