/** Starts Vitest or Playwright on one path, or on random walks. Each gives the exit code. */
import { spawnSync } from 'node:child_process';
import type { Flow } from '../flow.ts';
import { generate } from '../listing.ts';
import { moveIds } from '../turn.ts';
import { UsageError } from './usage-error.ts';

const VITEST = ['node_modules/vitest/vitest.mjs', 'run', '--reporter=verbose'];
const PLAYWRIGHT = ['node_modules/@playwright/test/cli.js', 'test', '--workers=1'];

function start(args: string[], env: Record<string, string>): number {
  return spawnSync(process.execPath, args, { stdio: 'inherit', env: { ...process.env, ...env } }).status ?? 1;
}

/** A path's id becomes its flow and its moves, which is also how a failure prints itself. */
function spellOut(flows: readonly Flow[], wanted: string): string {
  const flow = flows.find(({ id }) => wanted.startsWith(`${id}:`) || wanted.startsWith(`${id}-`));
  if (flow && /^\w+:./.test(wanted)) return wanted;
  const paths = (flow ? [flow] : flows).flatMap((one) => generate(one).paths);
  const path = paths.find(({ id }) => id === wanted);
  if (flow && path) return `${flow.id}:${moveIds(path.turns).join()}`;
  throw new UsageError(
    `There is no path called "${wanted}". These exist: ${paths.map(({ id }) => id).join(', ')}`,
  );
}

export function replay(
  flows: readonly Flow[],
  wanted: string,
  where: { browser?: boolean; headed?: boolean },
): number {
  const env = { PATHS_REPLAY: spellOut(flows, wanted) };
  if (!where.browser && !where.headed) return start([...VITEST, 'test/paths/paths.test.ts'], env);
  const headed = where.headed ? ['--headed'] : [];
  return start([...PLAYWRIGHT, 'test/browser/paths.spec.ts', '--trace=retain-on-failure', ...headed], env);
}

export function walkAtRandom(flows: readonly Flow[], seed: number, walks: number): number {
  console.log(`Seed ${seed}, ${walks} walks through each flow.`);
  const env = {
    // Shrinking meets the failure many times, and waits this long for each.
    PATHS_PATIENCE_MS: process.env.PATHS_PATIENCE_MS ?? '3000',
    PATHS_SEED: `${seed}`,
    PATHS_WALKS: `${walks}`,
    PATHS_FLOWS: flows.map(({ id }) => id).join(),
  };
  return start([...VITEST, 'test/paths/random.test.ts'], env);
}
