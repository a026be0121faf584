import { NO_ANSWER } from '../../form-step.ts';
import { onLoan, signedIn } from '../calls.ts';
import { chart } from '../chart.ts';
import { START_AGAIN } from './review.ts';
import { OPEN, report, whenSignedOut } from './shared.ts';

const whenNoAnswer = { target: 'couldNotOpen', actions: report, description: NO_ANSWER } as const;

const whenRestored = {
  guard: 'isOk',
  target: 'restored',
  actions: 'keepDetails',
  description: 'Saved answers found',
} as const;

export const opening = chart.createStateConfig({
  id: 'opening',
  description: 'Finds or starts the application, and brings back its saved answers.',
  entry: 'aimPastSignIn',
  initial: 'deciding',
  states: {
    deciding: {
      description: 'Decides what must be fetched.',
      always: [
        {
          guard: 'hasUncheckedLink',
          target: 'checkingLink',
          description: 'The link names a loan (returncustomer)',
        },
        { guard: 'isBehind', target: 'restoring', description: 'The server has newer answers' },
        { target: 'starting', description: 'No application yet' },
      ],
    },
    checkingLink: {
      description: 'The server checks the loan id in the link, before anything is typed.',
      tags: ['busy'],
      invoke: {
        id: 'fetchDetails',
        src: 'fetchDetails',
        input: ({ context }) => ({ ...onLoan(context), loanId: context.returnCustomer }),
        onDone: [
          whenRestored,
          {
            guard: 'isUnsupported',
            target: '#routing',
            actions: 'trustLink',
            description: 'This server cannot check',
          },
          { ...whenSignedOut, description: 'The server wants to know who this is' },
          {
            guard: 'isRefused',
            target: '#routing',
            actions: 'dropLink',
            description: 'Not theirs, or submitted',
          },
          whenNoAnswer,
        ],
      },
    },
    starting: {
      description: 'The server finds the open application, or starts one.',
      tags: ['busy'],
      invoke: {
        id: 'startApplication',
        src: 'startApplication',
        input: ({ context }) => signedIn(context),
        onDone: [
          {
            guard: 'hasSavedSteps',
            target: 'restoring',
            actions: 'keepStarted',
            description: 'Has saved steps',
          },
          {
            guard: 'hasAppliedBefore',
            target: 'alreadyApplied',
            actions: 'keepStarted',
            description: 'Has applied before',
          },
          { guard: 'isOk', target: '#personal', actions: 'keepStarted', description: 'Application started' },
          {
            guard: 'needsDetails',
            target: '#review',
            actions: 'askForDetails',
            description: 'The account is blank',
          },
          whenSignedOut,
          {
            guard: 'isRefused',
            target: '#start',
            actions: [...report, 'reset'],
            description: 'Starting is refused',
          },
          whenNoAnswer,
        ],
      },
    },
    restoring: {
      description: 'The server sends the saved answers.',
      tags: ['busy'],
      invoke: {
        id: 'fetchDetails',
        src: 'fetchDetails',
        input: ({ context }) => onLoan(context),
        onDone: [
          whenRestored,
          {
            guard: 'isClosed',
            target: 'starting',
            actions: 'dropApplication',
            description: 'It is submitted or gone',
          },
          whenSignedOut,
          whenNoAnswer,
        ],
      },
    },
    restored: {
      description: 'Decides where the applicant carries on.',
      always: [
        { guard: 'canResume', target: '#personal.form.welcomeBack', description: 'Has just come back' },
        { target: '#routing', description: 'Was in the middle of a step' },
      ],
    },
    alreadyApplied: {
      description: 'Shows the applications already submitted, before another is begun.',
      entry: { type: 'show', params: 'personal' },
      on: { OPEN, START_AGAIN, CONTINUE: { target: '#personal', description: 'Starts another application' } },
    },
    couldNotOpen: {
      description: 'The application could not be loaded. The applicant stays signed in and can try again.',
      on: { OPEN, START_AGAIN, RETRY: { target: 'deciding', description: 'Tries again' } },
    },
  },
});
