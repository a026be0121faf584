import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runnerImport } from 'vite';
import type { AnyStateMachine } from 'xstate';
import { readChart, type Chart } from '../../chart.ts';

export interface Earlier {
  ref: string;
  charts: Chart[];
}

/** Git's output, or null if it refuses. */
function git(repository: string, args: string[], env: NodeJS.ProcessEnv = {}): string | null {
  const { error, status, stdout } = spawnSync('git', args, {
    cwd: repository,
    env: { ...process.env, ...env },
    encoding: 'utf8',
  });
  if (error) throw new Error(`Comparing needs git, which could not be run: ${error.message}`);
  return status === 0 ? stdout.trim() : null;
}

/** Not `instanceof`: the earlier files may load another build of XState than this one. */
function isMachine(value: unknown): value is AnyStateMachine {
  return value instanceof Object && 'root' in value && 'resolveState' in value;
}

async function chartsIn(folder: string): Promise<Chart[]> {
  const machines = join(folder, 'machines');
  const files = (existsSync(machines) ? readdirSync(machines) : [])
    .map((name) => join(machines, name, 'machine.ts'))
    .filter((file) => existsSync(file));
  const loaded = await Promise.all(files.map((file) => runnerImport<object>(file, { root: folder })));
  return loaded
    .flatMap(({ module }): unknown[] => Object.values(module))
    .filter(isMachine)
    .map(readChart);
}

/** The charts as they were at a commit. It is unpacked elsewhere, so the checkout and its index stay as they are. */
export async function earlierCharts(repository: string, ref: string): Promise<Earlier> {
  const commit = git(repository, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]);
  if (!commit) throw new Error(`"${ref}" is not a branch, tag or commit of this repository.`);
  const folder = mkdtempSync(join(tmpdir(), 'flow-'));
  try {
    const index = { GIT_INDEX_FILE: join(folder, '.index') };
    const isUnpacked =
      git(repository, ['read-tree', commit], index) !== null &&
      git(repository, ['checkout-index', '--all', `--prefix=${folder}/`], index) !== null;
    if (!isUnpacked) throw new Error(`Git could not unpack "${ref}".`);
    symlinkSync(join(repository, 'node_modules'), join(folder, 'node_modules'), 'junction');
    return { ref, charts: await chartsIn(folder) };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
