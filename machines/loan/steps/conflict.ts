import { chart } from '../chart.ts';
import { OPEN } from './shared.ts';

export const conflict = chart.createStateConfig({
  id: 'conflict',
  description: 'Catches up when another tab or device has changed the application.',
  entry: 'markBehind',
  initial: 'deciding',
  states: {
    deciding: {
      description: 'Decides whether the applicant has a choice to make.',
      always: [
        { guard: 'wasOvertaken', target: 'asking', description: 'Newer answers were saved' },
        {
          target: '#opening',
          actions: 'announceProblem',
          description: 'It is submitted, gone or missing a step',
        },
      ],
    },
    asking: {
      description: 'A dialog offers the newer answers.',
      on: {
        OPEN,
        USE_NEWER: { target: '#opening', actions: 'forgetTypedHere', description: 'Takes the newer answers' },
        KEEP_MINE: { guard: 'hasTypedAnswers', target: '#opening', description: 'Keeps what is typed here' },
      },
    },
  },
});
