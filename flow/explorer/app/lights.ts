import { isWithin } from '../../chart.ts';
import type { Step } from '../../step.ts';
import type { Marks } from '../diagram/marks.ts';
import { stepOf } from '../names.ts';

/** Lights every step of a trail, and most of all the one just taken. */
export function lightsOf(trail: Step[], now: Step | undefined, state: string): Marks {
  const states = [state, ...trail.flatMap(({ through }) => through)];
  const transitions = new Set(trail.flatMap((step) => step.transitions));
  return {
    lightOfState(id) {
      if (id === state || id === stepOf(state)) return 'now';
      return states.some((passed) => isWithin(passed, id)) ? 'trail' : 'off';
    },
    lightOfLink(link) {
      if (link.transitions.some((id) => now?.transitions.includes(id))) return 'now';
      return link.transitions.some((id) => transitions.has(id)) ? 'trail' : 'off';
    },
  };
}
