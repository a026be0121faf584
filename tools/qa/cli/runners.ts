/** Starts Vitest or Playwright on a plan, on the fields, or on random walks. Each gives the exit code. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Flow } from '../../../flow/flow.ts';
import { chromiumOptions } from '../../chromium.ts';
import { listedPaths } from '../player/plan.ts';
import type { Planned, Script } from '../player/script.ts';
import { UsageError } from './usage-error.ts';

const VITEST = [
  'node_modules/vitest/vitest.mjs',
  'run',
  '--reporter=verbose',
  '--reporter=./tools/qa/cli/real-share.ts',
];
const PLAYWRIGHT = ['node_modules/@playwright/test/cli.js', 'test', '--project=paths'];

export interface Where {
  browser?: boolean;
  headed?: boolean;
  /** True for a throwaway one. */
  server?: string | true;
  report?: string;
  bail?: boolean;
}

/** By flow. */
export type Plan = Record<string, Planned[]>;

function start(args: string[], env: Record<string, string | undefined>): number {
  return spawnSync(process.execPath, args, { stdio: 'inherit', env: { ...process.env, ...env } }).status ?? 1;
}

/** The same choices for the tests, and as flags for the replay command that they print. */
function settingsFor({ server, report }: Where, ...flags: string[]) {
  const sandbox = typeof server === 'string' ? server : undefined;
  return {
    PATHS_SERVER: server && 'yes',
    PATHS_SANDBOX: sandbox,
    PATHS_REPORT: report && resolve(report),
    PATHS_FLAGS: ['', server && '--server', sandbox, ...flags].filter((flag) => flag !== undefined).join(' '),
  };
}

function inChromium(spec: string, where: Where, env: object, ...args: string[]): number {
  const { headed, bail } = where;
  try {
    chromiumOptions();
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
  return start(
    [...PLAYWRIGHT, spec, ...args, ...(headed ? ['--headed', '--workers=1'] : []), ...(bail ? ['-x'] : [])],
    { ...env, ...settingsFor(where, '--browser') },
  );
}

export function play(plan: Plan, where: Where): number {
  const folder = mkdtempSync(join(tmpdir(), 'paths-'));
  const env = { PATHS_PLAN: join(folder, 'plan.json') };
  writeFileSync(env.PATHS_PLAN, JSON.stringify(plan));
  const isOne = Object.values(plan).flat().length === 1;
  try {
    // A sandbox is there to try the site that it serves.
    if (where.browser || where.headed || where.report || typeof where.server === 'string')
      return inChromium('paths.spec', where, env, ...(isOne ? ['--trace=retain-on-failure'] : []));
    return start(
      [...VITEST, isOne ? 'test/paths/paths.test' : 'test/paths/paths', ...(where.bail ? ['--bail=1'] : [])],
      { ...env, ...settingsFor(where) },
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function playFields(flows: readonly Flow[], where: Where): number {
  return inChromium('fields.spec', where, { PATHS_FLOWS: flows.map(({ id }) => id).join() });
}

export function listedPlan(scripts: Script[]): Plan {
  return Object.fromEntries(scripts.map((script) => [script.flow.id, listedPaths(script)]));
}

/** `wanted` is a path's id, or a flow and its moves, which is how a failure prints itself. */
export function planOf(scripts: Script[], wanted: string): Plan {
  const script = scripts.find(({ flow }) => wanted.split(/[:-]/, 1)[0] === flow.id);
  const [, moves] = /^\w+:(.+)/.exec(wanted) ?? [];
  if (script && moves)
    return { [script.flow.id]: [{ id: 'replay', title: 'A replay', moves: moves.split(',') }] };
  const paths = Object.values(listedPlan(script ? [script] : scripts)).flat();
  const path = paths.find(({ id }) => id === wanted);
  if (script && path) return { [script.flow.id]: [path] };
  throw new UsageError(
    `There is no path called "${wanted}". These exist: ${paths.map(({ id }) => id).join(', ')}`,
  );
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
