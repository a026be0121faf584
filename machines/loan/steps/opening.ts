import type { Details } from '../../../domain/contract/application.ts';
import { ERROR_CODES } from '../../../domain/contract/error-codes.ts';
import type { Answers } from '../../../domain/form.ts';
import { FORM_STEPS, isSaved } from '../../../domain/loan/progress.ts';
import { otherwise, when } from '../../actions.ts';
import { calling, refusedWith, valueOf, type Ended } from '../../calls.ts';
import { NO_ANSWER, report, say } from '../../form-step.ts';
import { onLoan, tokenOf, type Started } from '../calls.ts';
import { chart, effect, guard, keep, update } from '../chart.ts';
import { NO_APPLICATION, withDetails } from '../context.ts';
import { FIRST_STEP, firstEdited, hasUncheckedLink } from '../progress.ts';
import { askFor, askForStepInstead, OPEN, show } from './pages.ts';
import { noteBaseApi, signOut, START_AGAIN, whenSignedOut } from './shared.ts';

const { alreadySubmitted, unknownLoan, detailsNeeded } = ERROR_CODES;

const hasLinkToCheck = guard('hasUncheckedLink', hasUncheckedLink);
const isBehind = guard('isBehind', (context) => context.application.isBehind);
function hasAnswers(started: Started | undefined): boolean {
  return Boolean(started?.revision || started?.has_unsent);
}

const hasSavedSteps = guard('hasSavedSteps', (_, event: Ended<Started>) => hasAnswers(valueOf(event)));
const hasMoreToDecide = guard(
  'hasMoreToDecide',
  ({ edited }, { output }: Ended<Started>) =>
    output.kind === 'ok' && (Boolean(output.value.submitted?.length) || edited.includes('review')),
);
const needsDetails = guard('needsDetails', (_, event: Ended) => refusedWith(event, detailsNeeded));
const isClosed = guard('isClosed', (_, event: Ended) => refusedWith(event, alreadySubmitted, unknownLoan));
const canResume = guard(
  'canResume',
  (context) =>
    context.askedFor === FIRST_STEP &&
    isSaved(FIRST_STEP, context.application) &&
    firstEdited(context) !== 'review',
);

const keepStarted = keep((context, started: Started) => ({
  application: {
    ...NO_APPLICATION,
    loanId: started.loan_id,
    revision: started.revision ?? null,
    isBehind: hasAnswers(started),
  },
  earlier: started.submitted ?? [],
  earlierAnswers: started.earlier_answers ?? {},
  isApplyingAgain:
    Boolean(started.submitted?.length) &&
    !started.revision &&
    (context.isApplyingAgain || hasAnswers(started)),
  hasAddedCalls: started.hasAddedCalls,
}));

/** The wire calls the start details `start`; here they are corrected on `review`. */
function unsentIn({ unsent: { start, ...steps } = {} }: Details): Record<string, Answers> {
  return { ...steps, ...(start && { review: start }) };
}

const keepDetails = [
  keep(withDetails),
  keep(({ edited, application }, details: Details) => {
    const saved = [
      'review',
      ...FORM_STEPS.flatMap(({ id }) => (isSaved(id, application) ? id : [])),
    ] as const;
    return { edited: saved.filter((page) => edited.includes(page) || page in unsentIn(details)) };
  }),
  effect(
    (_, { output }: Ended<Details>) =>
      output.kind === 'ok' && { type: 'restoreTyped', forms: unsentIn(output.value) },
  ),
] as const;
const trustLink = update(({ returnCustomer }) => ({
  application: { ...NO_APPLICATION, loanId: returnCustomer },
}));
const dropApplication = update(() => ({ application: NO_APPLICATION, returnCustomer: null }));
const askForDetails = update(() => ({ needsDetails: true }));

const LINK_DROPPED =
  'That link is for an application that is not yours or is already submitted, so we left it out.';

const dropLink = [say('warning', LINK_DROPPED), update(() => ({ returnCustomer: null }))];

const whenNoAnswer = otherwise('couldNotOpen', NO_ANSWER, report);

const whenRestored = when('isOk', 'restored', 'Saved answers found', keepDetails);

export const opening = chart.createStateConfig({
  id: 'opening',
  description: 'Finds or starts the application, and brings back its saved answers.',
  meta: { page: 'opening' },
  entry: [show('opening'), askForStepInstead],
  initial: 'deciding',
  states: {
    deciding: {
      description: 'Decides what must be fetched.',
      always: [
        when(hasLinkToCheck, 'checkingLink', 'The link names a loan (returncustomer)'),
        when(isBehind, 'restoring', 'The server has newer answers'),
        otherwise('starting', 'No application yet'),
      ],
    },
    checkingLink: {
      description: 'The server checks the loan id in the link, before anything is typed.',
      tags: ['busy'],
      invoke: {
        ...calling('fetchDetails'),
        input: ({ context }) => ({ ...onLoan(context), loanId: context.returnCustomer }),
        onDone: [
          whenRestored,
          when('isUnsupported', '#routing', 'This server cannot check', [trustLink, noteBaseApi]),
          { ...whenSignedOut, description: 'The server wants to know who this is' },
          when('isRefused', '#routing', 'Not theirs, or submitted', dropLink),
          whenNoAnswer,
        ],
      },
    },
    starting: {
      description: 'The server finds the open application, or starts one.',
      tags: ['busy'],
      invoke: {
        ...calling('startApplication'),
        input: ({ context }) => tokenOf(context),
        onDone: [
          when(hasSavedSteps, 'restoring', 'Has saved steps', keepStarted),
          when(hasMoreToDecide, '#routing', 'Has applied before, or brought new details', keepStarted),
          when('isOk', `#${FIRST_STEP}`, 'Application started', keepStarted),
          when(needsDetails, '#review', 'The account is blank', askForDetails),
          whenSignedOut,
          when('isRefused', '#start', 'Starting is refused', [...report, ...signOut]),
          whenNoAnswer,
        ],
      },
    },
    restoring: {
      description: 'The server sends the saved answers.',
      tags: ['busy'],
      invoke: {
        ...calling('fetchDetails'),
        input: ({ context }) => onLoan(context),
        onDone: [
          whenRestored,
          when(isClosed, 'starting', 'It is submitted or gone', dropApplication),
          whenSignedOut,
          whenNoAnswer,
        ],
      },
    },
    restored: {
      description: 'Decides where the applicant carries on.',
      always: [
        when(canResume, `#${FIRST_STEP}.form.welcomeBack`, 'Has just come back'),
        otherwise('#routing', 'Was in the middle of a step'),
      ],
    },
    alreadyApplied: {
      meta: { title: 'Already applied' },
      description: 'Shows the applications already submitted, before another is begun.',
      entry: askFor(FIRST_STEP),
      on: {
        OPEN,
        START_AGAIN,
        CONTINUE: {
          target: '#routing',
          actions: update(() => ({ isApplyingAgain: true })),
          description: 'Starts another application',
        },
      },
    },
    couldNotOpen: {
      description: 'The application could not be loaded. The applicant stays signed in and can try again.',
      on: { OPEN, START_AGAIN, RETRY: { target: 'deciding', description: 'Tries again' } },
    },
  },
});
