import { formStates } from '../../form-step.ts';
import { chart } from '../chart.ts';
import { INVALID, OPEN, page } from './shared.ts';

export const entry = chart.createStateConfig({
  ...page('entry'),
  description: 'Asks how much to borrow, and for how long.',
  initial: 'editing',
  states: formStates,
  on: {
    OPEN,
    INVALID,
    APPLY: [
      {
        guard: 'isSignedIn',
        target: '#routing',
        actions: ['keepWish', { type: 'show', params: 'personal' }],
        description: 'Applies while signed in',
      },
      { target: '#start', actions: 'keepWish', description: 'Applies' },
    ],
  },
});
