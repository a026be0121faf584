import { formStates, INVALID } from '../../form-step.ts';
import { chart, goTo, page } from '../chart.ts';
import { forAddresses } from '../navigation/address.ts';

export const entry = chart.extend(forAddresses).createStateConfig({
  ...page('entry', 'Amount and tenor'),
  description: 'Asks how much to borrow, and for how long.',
  initial: 'editing',
  states: formStates,
  on: {
    INVALID,
    APPLY: {
      target: '#routing',
      actions: ['rememberRequestedLoan', goTo('start')],
      description: 'Presses “Apply”',
    },
  },
});
