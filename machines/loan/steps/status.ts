import type { Submitted } from '../../../domain/contract/submitted.ts';
import { isSaved } from '../../../domain/loan/progress.ts';
import { otherwise, when } from '../../actions.ts';
import { calling, valueOf, type Ended } from '../../calls.ts';
import { forgetProblem, keepProblem, NO_ANSWER, report, say } from '../../form-step.ts';
import { tokenOf } from '../calls.ts';
import { chart, DELAYS, effect, guard, keep, update } from '../chart.ts';
import type { LoanContext } from '../context.ts';
import type { Sent } from '../events.ts';
import { chosenApplication, FIRST_STEP } from '../progress.ts';
import { askFor, OPEN, page, toWhereTheyLeftOff } from './pages.ts';
import { whenSignedOut } from './shared.ts';

const REFRESH = { target: 'refreshing' } as const;

const keepSubmitted = [keep((_, submitted: Submitted) => ({ submitted })), forgetProblem] as const;
const choose = update((_, { reference }: Sent<'WITHDRAW'>) => ({ reference }));

const hasSubmittedNothing = guard(
  'hasSubmittedNothing',
  (_, event: Ended<Submitted>) => valueOf(event)?.submitted.length === 0,
);
const wantsKeyFacts = guard(
  'wantsKeyFacts',
  (context, event: Ended<Submitted>) =>
    context.askedFor === 'keyFacts' &&
    chosenApplication({ ...context, submitted: valueOf(event) ?? null }) !== undefined,
);

const fetchSubmitted = {
  ...calling('fetchSubmitted'),
  input: ({ context }: { context: LoanContext }) => tokenOf(context),
} as const;

export const status = chart.createStateConfig({
  ...page('status', 'My application'),
  description: 'Shows where each submitted application stands, and what happens next.',
  initial: 'loading',
  states: {
    loading: {
      description: 'The server sends the submitted applications.',
      tags: ['busy'],
      invoke: {
        ...fetchSubmitted,
        onDone: [
          when(hasSubmittedNothing, '#routing', 'Nothing is submitted yet', toWhereTheyLeftOff),
          when(wantsKeyFacts, '#keyFacts', 'The key facts were asked for', keepSubmitted),
          when('isOk', 'shown', 'Something is submitted', [...keepSubmitted, askFor('status')]),
          when('isUnsupported', '#routing', 'This server keeps no stages', toWhereTheyLeftOff),
          whenSignedOut,
          otherwise('couldNotLoad', NO_ANSWER, report),
        ],
      },
    },
    shown: {
      description: 'Each application on the three steps.',
      initial: 'current',
      states: {
        current: {
          description: 'The page waits for news.',
          on: { RETURN: { ...REFRESH, description: 'Comes back to this window' } },
          after: { newsPause: { ...REFRESH, description: `After ${DELAYS.newsPause / 1000} seconds` } },
        },
        refreshing: {
          description: 'The server is asked for news, while the page stays in use.',
          tags: ['typing'],
          invoke: {
            ...fetchSubmitted,
            onDone: [
              when('isOk', 'current', 'Up to date', keepSubmitted),
              whenSignedOut,
              otherwise('current', NO_ANSWER, keepProblem),
            ],
          },
        },
      },
      on: {
        OPEN,
        CHANGE: { target: '#review', description: 'Changes their own details' },
        WITHDRAW: { target: 'confirming', actions: choose, description: 'Asks to withdraw one' },
        CONTINUE: {
          target: '#routing',
          actions: [
            update(({ application }) => ({ isApplyingAgain: !isSaved(FIRST_STEP, application) })),
            toWhereTheyLeftOff,
          ],
          description: 'Continues a draft, or starts another application',
        },
      },
    },
    confirming: {
      description: 'A dialog asks whether to withdraw the application.',
      on: {
        OPEN,
        CONFIRM: { target: 'withdrawing', description: 'Withdraws it' },
        CANCEL: { target: 'shown', description: 'Keeps it' },
      },
    },
    withdrawing: {
      description: 'The server withdraws the application.',
      tags: ['busy'],
      invoke: {
        ...calling('withdraw'),
        input: ({ context }) => ({ ...tokenOf(context), reference: context.reference ?? '' }),
        onDone: [
          when('isOk', 'shown', 'Withdrawn', [
            ...keepSubmitted,
            say('success', 'Your application is withdrawn.'),
          ]),
          whenSignedOut,
          when('isRefused', 'loading', 'It has been decided since', report),
          otherwise('confirming', NO_ANSWER, report),
        ],
      },
    },
    couldNotLoad: {
      description: 'The applications did not arrive.',
      on: { OPEN, RETRY: { target: 'loading', description: 'Tries again' } },
    },
  },
});

export const keyFacts = chart.createStateConfig({
  ...page('keyFacts'),
  description: 'The terms of one application as they were agreed, to read or print.',
  on: {
    OPEN,
    BACK: { target: '#status', actions: askFor('status'), description: 'Goes back' },
    PRINT: { actions: effect(() => ({ type: 'print' })), description: 'Prints it' },
  },
});
