import { assign, emit, enqueueActions } from 'xstate';
import { ERROR_CODES } from '../../../domain/contract/error-codes.ts';
import { FORM_STEPS, isSaved } from '../../../domain/loan/progress.ts';
import { calling, endedWith, replyTo, succeeded, waiting } from '../../calls.ts';
import { say, whenNoAnswer } from '../../form-step.ts';
import { onLoan, tokenOf, type Started } from '../calls.ts';
import { chart, goTo, implement, whenSignedOut, type Now } from '../chart.ts';
import { NO_APPLICATION, savedAnswers, withDetails } from '../context.ts';
import { forForgetting, START_AGAIN } from '../identity/forgetting.ts';
import { forAddresses } from '../navigation/address.ts';
import { FIRST_STEP, firstEdited, hasUncheckedLink, lacksPin } from '../progress.ts';
import { forPreview, submit, whenSubmitted } from '../submission/preview.ts';

const { alreadySubmitted, unknownLoan, detailsNeeded, outOfOrder, invalid } = ERROR_CODES;

function hasAnswers({ revision, has_unsent }: Started): boolean {
  return Boolean(revision || has_unsent);
}

export const forOpening = implement({
  guards: {
    hasUncheckedLink: ({ context }) => hasUncheckedLink(context),
    isBehind: ({ context }) => context.application.isBehind,
    hasSavedSteps: ({ event }) => succeeded(event) && hasAnswers(replyTo(event, 'startApplication')),
    // The server missed a step or an answer, yet holds nothing that this tab lacks. So it runs a newer flow.
    isCodeOutdated: ({ context: { problem, application }, event }) =>
      succeeded(event) &&
      [outOfOrder, invalid].some((code) => code === problem?.errorCode) &&
      replyTo(event, 'fetchDetails').revision === application.revision,
    canResume: ({ context }) =>
      context.destination === FIRST_STEP &&
      !lacksPin(context) &&
      isSaved(FIRST_STEP, context.application) &&
      firstEdited(context) !== 'startDetails',
  },
  actions: {
    rememberApplication: enqueueActions(({ context, event, enqueue }) => {
      const started = replyTo(event, 'startApplication');
      const { loan_id: loanId, revision = null, submitted = [] } = started;
      if (!hasAnswers(started)) enqueue.emit(savedAnswers({ ...context, application: NO_APPLICATION }));
      enqueue.assign({
        application: { ...NO_APPLICATION, loanId, revision, isBehind: hasAnswers(started) },
        earlier: submitted,
        earlierAnswers: started.earlier_answers ?? {},
        isApplyingAgain:
          submitted.length > 0 && !revision && (context.isApplyingAgain || hasAnswers(started)),
        hasAddedCalls: started.hasAddedCalls,
      });
    }),
    restoreAnswers: enqueueActions(({ context, event, enqueue }) => {
      const details = replyTo(event, 'fetchDetails');
      // The wire calls the start details `start`.
      const { start, ...steps } = details.unsent ?? {};
      const forms = { ...steps, ...(start && { startDetails: start }) };
      const saved = ['startDetails', ...FORM_STEPS.flatMap(({ id }) => (details[id] ? id : []))] as const;
      const edited = saved.filter((page) => context.edited.includes(page) || page in forms);
      const after = { ...context, ...withDetails(context, details), edited };
      enqueue.assign(after);
      enqueue.emit(savedAnswers(after));
      enqueue.emit({ type: 'restoreTyped', forms });
    }),
    trustLink: assign(({ context }) => ({
      application: { ...NO_APPLICATION, loanId: context.returnCustomer },
    })),
    dropLink: assign({ returnCustomer: null }),
    dropApplication: assign({ application: NO_APPLICATION }),
    askForDetails: assign({ needsDetails: true }),
    beginAnother: assign({ isApplyingAgain: true }),
    loadNewCodeOnce: emit({ type: 'loadNewCode', isAskedFor: false }),
    loadNewCode: emit({ type: 'loadNewCode', isAskedFor: true }),
  },
});

const LINK_DROPPED =
  'That link is for an application that is not yours or is already submitted, so we left it out.';

const whenRestored = {
  guard: 'isOk',
  target: 'restored',
  actions: 'restoreAnswers',
  description: 'Saved answers found',
} as const;

const fetchDetails = { ...calling('fetchDetails'), input: ({ context }: Now) => onLoan(context) } as const;

const whenFetched = [
  whenRestored,
  { guard: endedWith(alreadySubmitted), target: 'gettingReceipt', description: 'It has been submitted' },
  {
    guard: endedWith(unknownLoan),
    target: 'starting',
    actions: ['dropApplication', 'dropLink'],
    description: 'It is gone',
  },
  whenSignedOut('couldNotOpen'),
  whenNoAnswer('couldNotOpen'),
] as const;

export const opening = chart
  .extend(forOpening)
  .extend(forAddresses)
  .extend(forPreview)
  .extend(forForgetting)
  .createStateConfig({
    id: 'opening',
    description: 'Finds or starts the application, and brings back its saved answers.',
    meta: { page: 'opening', label: 'Opening the application' },
    entry: 'skipStartForm',
    initial: 'deciding',
    states: {
      deciding: {
        description: 'Decides what must be fetched.',
        always: [
          {
            guard: 'hasUncheckedLink',
            target: 'checkingLink',
            description: 'A returning customer’s link names a loan',
          },
          { guard: 'isBehind', target: 'restoring', description: 'The server has newer answers' },
          { target: 'starting', description: 'No application yet' },
        ],
      },
      checkingLink: {
        description: 'The server checks the loan id in the link, before anything is typed.',
        ...waiting,
        invoke: {
          ...calling('fetchDetails'),
          input: ({ context }) => ({ ...onLoan(context), loanId: context.returnCustomer }),
          onDone: [
            whenRestored,
            {
              guard: 'isUnsupported',
              target: '#routing',
              actions: ['trustLink', 'stopUsingOptionalCalls'],
              description: 'The site’s API cannot check a link',
            },
            { ...whenSignedOut('couldNotOpen'), description: 'The server wants to know who this is' },
            {
              guard: 'isRefused',
              target: '#routing',
              actions: [say('warning', LINK_DROPPED), 'dropLink'],
              description: 'Not theirs, or submitted',
            },
            whenNoAnswer('couldNotOpen'),
          ],
        },
      },
      starting: {
        description: 'The server finds the open application, or starts one.',
        ...waiting,
        invoke: {
          ...calling('startApplication'),
          input: ({ context }) => tokenOf(context),
          onDone: [
            {
              guard: 'hasSavedSteps',
              target: 'restoring',
              actions: 'rememberApplication',
              description: 'Has saved steps',
            },
            {
              guard: 'isOk',
              target: '#routing',
              actions: 'rememberApplication',
              description: 'Application started',
            },
            {
              guard: endedWith(detailsNeeded),
              target: '#startDetails',
              actions: 'askForDetails',
              description: 'The account has no name or BVN yet',
            },
            whenSignedOut('couldNotOpen'),
            {
              guard: 'isRefused',
              target: '#who.nobody',
              actions: ['toastProblem', 'endSession'],
              description: 'Starting is refused',
            },
            whenNoAnswer('couldNotOpen'),
          ],
        },
      },
      restoring: {
        description: 'The server sends the saved answers.',
        ...waiting,
        invoke: { ...fetchDetails, onDone: whenFetched },
      },
      catchingUp: {
        description: 'What was sent was out of date, so the server sends what it holds.',
        ...waiting,
        invoke: {
          ...fetchDetails,
          onDone: [
            {
              guard: 'isCodeOutdated',
              target: 'outdated',
              description: 'The server wants something that this page does not ask for',
            },
            ...whenFetched,
          ],
        },
      },
      gettingReceipt: {
        description: 'The submit is repeated, which changes nothing and brings the receipt.',
        ...waiting,
        invoke: {
          ...submit,
          onDone: [...whenSubmitted, whenSignedOut('couldNotOpen'), whenNoAnswer('couldNotOpen')],
        },
      },
      restored: {
        description: 'Decides where the applicant carries on.',
        always: [
          {
            guard: 'canResume',
            target: `#${FIRST_STEP}.form.welcomeBack`,
            description: 'Has just come back',
          },
          { target: '#routing', description: 'Was in the middle of a step' },
        ],
      },
      alreadyApplied: {
        meta: { title: 'Already applied' },
        description: 'Shows the applications already submitted, before another is begun.',
        entry: goTo(FIRST_STEP),
        on: {
          START_AGAIN,
          CONTINUE: {
            target: '#routing',
            actions: 'beginAnother',
            description: 'Presses “Start another application”',
          },
        },
      },
      couldNotOpen: {
        description: 'The application could not be loaded. The applicant stays signed in and can try again.',
        on: { START_AGAIN, RETRY: { target: 'deciding', description: 'Presses “Try again”' } },
      },
      outdated: {
        description: 'The flow has changed since this tab was opened, so the page reloads itself, once.',
        entry: 'loadNewCodeOnce',
        on: { RETRY: { actions: 'loadNewCode', description: 'Presses “Reload”' } },
      },
    },
  });
