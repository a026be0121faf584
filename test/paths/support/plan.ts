/** Which paths a runner plays: all of them, or the one that `npm run paths -- --run` asks for. */
import type { Coverage } from '../../../flow/coverage.ts';
import { FLOWS } from '../../../flow/flows.ts';
import { generate } from '../../../flow/listing.ts';
import { withFileMoves } from '../../../flow/samples/files.ts';
import { happyPath, moveIds, type Turn } from '../../../flow/turn.ts';
import { scriptFor } from '../scripts.ts';
import type { Script } from './script.ts';

export interface Plan {
  script: Script;
  paths: { id: string; moves: string[] }[];
  /** What the paths add up to, as each fails unless the app takes just its transitions. A replay has none. */
  coverage?: Coverage;
}

/** A reload while a form is being sent must bring back the same form, with what was typed, and send nothing. */
function interrupted({ move, call }: Turn, index: number, turns: Turn[]) {
  const isForm = move.kind === 'event' && Object.keys(move.event).length > 1;
  // A reload loses a picked file, so that is picked again.
  const picking = turns[index - 2]?.move.name === 'PICK_FILE' ? turns.slice(index - 2, index) : [];
  return isForm && call ? [move.id, 'reload', ...picking.map((turn) => turn.move.id), move.id] : [move.id];
}

export function plans(): Plan[] {
  // A flow's id, a colon and the moves.
  const [flowId, moves] = process.env.PATHS_REPLAY?.split(':') ?? [];
  if (flowId && moves) {
    const script = scriptFor(flowId);
    return [{ script, paths: [{ id: 'replay', moves: withFileMoves(script.flow, moves.split(',')) }] }];
  }
  return FLOWS.map(generate).map(({ flow, paths, coverage }) => ({
    script: scriptFor(flow.id),
    paths: [
      ...paths.map(({ id, turns }) => ({ id, moves: moveIds(turns) })),
      { id: `${flow.id}-usual-with-reloads`, moves: happyPath(flow).flatMap(interrupted) },
    ],
    coverage,
  }));
}
