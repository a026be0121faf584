import { ERROR_CODES } from '../../../domain/contract/error-codes.ts';
import { FORM_STEPS } from '../../../domain/loan/progress.ts';
import { otherwise, when } from '../../actions.ts';
import { announceProblem } from '../../form-step.ts';
import { chart, effect, guard, update } from '../chart.ts';
import { amend } from '../context.ts';
import { askForPageBehind, OPEN } from './pages.ts';

const wasOvertaken = guard('wasOvertaken', (context) => context.problem?.errorCode === ERROR_CODES.stale);
const hasTypedAnswers = guard('hasTypedAnswers', (context) =>
  FORM_STEPS.some(({ id }) => id === context.returnTo),
);

const markBehind = update((context) => amend(context, { isBehind: true }));

const forgetAnswersHere = [
  effect(({ returnTo }) => ({ type: 'forgetTyped', page: returnTo })),
  update(({ picks, returnTo }) => ({ picks: { ...picks, [returnTo]: undefined } })),
];

export const conflict = chart.createStateConfig({
  id: 'conflict',
  description: 'Catches up when another tab or device has changed the application.',
  entry: [askForPageBehind, markBehind],
  initial: 'deciding',
  states: {
    deciding: {
      description: 'Decides whether the applicant has a choice to make.',
      always: [
        when(wasOvertaken, 'asking', 'Newer answers were saved'),
        otherwise('#opening', 'It is submitted, gone or missing a step', announceProblem),
      ],
    },
    asking: {
      description: 'A dialog offers the newer answers.',
      on: {
        OPEN,
        USE_NEWER: { target: '#opening', actions: forgetAnswersHere, description: 'Takes the newer answers' },
        KEEP_MINE: when(hasTypedAnswers, '#opening', 'Keeps what is typed here'),
      },
    },
  },
});
