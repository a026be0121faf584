/** Which paths a runner plays: the listed ones, or those that `npm run paths` has written down for it. */
import { readFileSync } from 'node:fs';
import type { Flow } from '../../../flow/flow.ts';
import { listedFor, readListing } from '../../../flow/listing.ts';
import { play, type PathStep } from '../../../flow/moves.ts';
import { derivedPaths } from './derived.ts';
import { controlCheck, type ControlCheck } from './dry-run.ts';
import type { Planned, Script } from './script.ts';

/**
 * Every listed path as the chart takes it. If one cannot be taken, nothing is worked out from the rest: that path
 * fails at its step when it is played, which says more than what would follow from its loss.
 */
function listedSteps(flow: Flow): PathStep[][] | undefined {
  try {
    return listedFor(flow, readListing()).map(({ moves }) => play(flow, moves));
  } catch {
    return undefined;
  }
}

/** The listed paths, each with a reload at its end, and those that follow from them. */
export function listedPaths(script: Script): Planned[] {
  const steps = listedSteps(script.flow);
  return [
    ...listedFor(script.flow, readListing()).map((path) => ({ ...path, moves: [...path.moves, 'reload'] })),
    ...(steps ? derivedPaths(script, steps) : []),
  ];
}

async function controlsOf(script: Script): Promise<ControlCheck | undefined> {
  const steps = listedSteps(script.flow);
  return steps && controlCheck(script, steps);
}

export function plans(
  scripts: Script[],
): { script: Script; paths: Planned[]; checkControls: () => Promise<ControlCheck | undefined> }[] {
  const { PATHS_PLAN } = process.env;
  const written: Record<string, Planned[]> | undefined =
    PATHS_PLAN && JSON.parse(readFileSync(PATHS_PLAN, 'utf8'));
  return scripts.map((script) => {
    let check: Promise<ControlCheck | undefined> | undefined;
    return {
      script,
      paths: written ? (written[script.flow.id] ?? []) : listedPaths(script),
      checkControls: () => (check ??= controlsOf(script)),
    };
  });
}
