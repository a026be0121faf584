import { otherwise, when } from '../../actions.ts';
import { formStates, INVALID } from '../../form-step.ts';
import { chart } from '../chart.ts';
import { FIRST_STEP } from '../progress.ts';
import { askFor, keepRequestedLoan, OPEN, page } from './pages.ts';
import { isSignedIn } from './shared.ts';

export const entry = chart.createStateConfig({
  ...page('entry', 'Amount and tenor'),
  description: 'Asks how much to borrow, and for how long.',
  initial: 'editing',
  states: formStates,
  on: {
    OPEN,
    INVALID,
    APPLY: [
      when(isSignedIn, '#routing', 'Applies while signed in', [...keepRequestedLoan, askFor(FIRST_STEP)]),
      otherwise('#routing', 'Applies', [...keepRequestedLoan, askFor('start')]),
    ],
  },
});
