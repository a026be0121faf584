/** Which paths a runner plays: all of them, or the one that `npm run paths -- --run` asks for. */
import { coverageOf, type Coverage } from '../../../flow/coverage.ts';
import { FLOWS } from '../../../flow/flows.ts';
import { explore } from '../../../flow/graph.ts';
import { generatePaths } from '../../../flow/paths.ts';
import { happyPath, type Step } from '../../../flow/step.ts';
import { scriptFor } from '../scripts.ts';
import type { Script } from './script.ts';

export interface Plan {
  script: Script;
  paths: { id: string; moves: string[] }[];
  /** What the paths add up to, as each fails unless the app takes just its transitions. A replay has none. */
  coverage?: Coverage;
}

/** A reload while a form is being sent must bring back the same form, with what was typed, and send nothing. */
function interrupted({ move, call }: Step) {
  const isForm = move.kind === 'event' && Object.keys(move.event).length > 1;
  return isForm && call ? [move.id, 'reload', move.id] : [move.id];
}

export function plans(): Plan[] {
  // A flow's id, a colon and the moves.
  const [flowId, moves] = process.env.PATHS_REPLAY?.split(':') ?? [];
  if (flowId && moves) {
    return [{ script: scriptFor(flowId), paths: [{ id: 'replay', moves: moves.split(',') }] }];
  }
  return FLOWS.map((flow) => {
    const generated = generatePaths(explore(flow));
    return {
      script: scriptFor(flow.id),
      paths: [
        ...generated.map(({ id, steps }) => ({ id, moves: steps.map(({ move }) => move.id) })),
        { id: `${flow.id}-usual-with-reloads`, moves: happyPath(flow).flatMap(interrupted) },
      ],
      coverage: coverageOf(
        flow.chart,
        generated.flatMap(({ steps }) => steps),
      ),
    };
  });
}
