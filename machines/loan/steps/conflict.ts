import * as v from 'valibot';
import { ERROR_CODES } from '../../../domain/contract/error-codes.ts';
import { quote } from '../../../domain/contract/values.ts';
import { FILE_FIELDS, sideOf } from '../../../domain/files.ts';
import { STEPS } from '../../../domain/loan/steps.ts';
import { otherwise, when } from '../../actions.ts';
import { chart, effect, guard, update } from '../chart.ts';
import { amend, type LoanContext } from '../context.ts';
import { askForPageBehind, OPEN } from './pages.ts';

const wasOvertaken = guard('wasOvertaken', ({ problem }) => problem?.conflicts !== undefined);

function isHeldSubmit({ returnTo, problem }: LoanContext): boolean {
  return returnTo === 'preview' && problem?.errorCode === ERROR_CODES.stale;
}

/** The preview says itself why a submit was held. */
const catchUp = [
  effect(
    (context) => !isHeldSubmit(context) && context.problem && { type: 'toast', toast: context.problem.toast },
  ),
  update((context) => ({ ...amend(context, { isBehind: true }), wasSubmitHeld: isHeldSubmit(context) })),
];

const keepMine = update(() => ({ keep: 'mine' }));

/** The page takes the other answers too, so that they are what a retry would send. */
const keepTheirs = [
  effect(({ returnTo, problem }) => ({ type: 'retype', page: returnTo, answers: problem?.conflicts ?? {} })),
  update((context) => {
    const { picks, returnTo, problem } = context;
    const theirLoan = v.safeParse(quote, problem?.conflicts);
    const overruled = FILE_FIELDS.filter((field) => problem?.conflicts?.[field]);
    return {
      keep: 'theirs',
      picks: {
        ...picks,
        ...Object.fromEntries(overruled.map((field) => [sideOf(returnTo, field), undefined])),
      },
      ...(returnTo === 'offer' &&
        theirLoan.success &&
        amend(context, { quote: theirLoan.output, wantedAmount: null })),
    };
  }),
];

const saveAgain = STEPS.map(({ id, title }) =>
  when(
    guard(`wasSaving(${id})`, ({ returnTo }) => returnTo === id),
    `#${id}.${id === 'offer' ? 'accepting' : 'saving'}`,
    `It was the ${title.toLowerCase()}`,
  ),
);

export const conflict = chart.createStateConfig({
  id: 'conflict',
  meta: { title: 'Answers differ' },
  description: 'Catches up when another tab or device has changed the application.',
  entry: askForPageBehind,
  initial: 'deciding',
  states: {
    deciding: {
      description: 'Decides whether the applicant has a choice to make.',
      always: [
        when(wasOvertaken, 'asking', 'Both changed the same answer'),
        otherwise('#opening', 'It is newer, submitted, gone or missing a step', catchUp),
      ],
    },
    asking: {
      description: 'A dialog shows the answers that differ, side by side.',
      on: {
        OPEN,
        KEEP_MINE: { target: 'carryingOut', actions: keepMine, description: 'Keeps what is here' },
        USE_NEWER: { target: 'carryingOut', actions: keepTheirs, description: 'Takes the other answers' },
      },
    },
    carryingOut: {
      description: 'Sends the save again, with the choice.',
      always: [...saveAgain, otherwise('#review.saving', 'It was the start details')],
    },
  },
});
