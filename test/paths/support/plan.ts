/** Which paths a runner plays: all of them, or the one that `npm run paths -- --run` asks for. */
import { FLOWS } from '../../../flow/flows.ts';
import { explore } from '../../../flow/graph.ts';
import { generatePaths } from '../../../flow/paths.ts';
import { scriptFor } from '../scripts.ts';
import type { Script } from './script.ts';

export interface Plan {
  script: Script;
  paths: { id: string; moves: string[] }[];
  /** The paths must cover the whole chart. */
  isComplete: boolean;
}

export function plans(): Plan[] {
  // A flow's id, a colon and the moves.
  const [flowId, moves] = process.env.PATHS_REPLAY?.split(':') ?? [];
  if (flowId && moves) {
    return [
      { script: scriptFor(flowId), paths: [{ id: 'replay', moves: moves.split(',') }], isComplete: false },
    ];
  }
  return FLOWS.map((flow) => ({
    script: scriptFor(flow.id),
    paths: generatePaths(explore(flow)).map(({ id, steps }) => ({
      id,
      moves: steps.map(({ move }) => move.id),
    })),
    isComplete: true,
  }));
}
