import type { Flow, Position, Sample } from './flow.ts';
import { mapValues } from './observer.ts';

function loosen(sample: Sample): Sample {
  function when(position: Position): boolean {
    try {
      sample.data?.(position);
      return true;
    } catch {
      return false;
    }
  }
  return { ...sample, isVariant: false, when };
}

/** The samples keep to what is worth playing on a screen. In this flow, those of one kind happen wherever their data can be made. */
export function loosened(flow: Flow, kind: 'events' | 'outcomes'): Flow {
  return { ...flow, [kind]: mapValues(flow[kind], (samples) => samples && mapValues(samples, loosen)) };
}
