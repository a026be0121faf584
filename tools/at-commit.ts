import { spawnSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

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

export function commitOf(repository: string, ref: string): string {
  const commit = git(repository, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]);
  if (!commit) throw new Error(`"${ref}" is not a branch, tag or commit of this repository.`);
  return commit;
}

export function lastCommitTo(repository: string, file: string): string {
  const commit = git(repository, ['log', '-1', '--format=%h', '--', file]);
  if (!commit) throw new Error(`${file} has never been committed.`);
  return commit;
}

/** Lends `work` the project as it was at a commit. It is unpacked elsewhere, so the checkout and its index stay as they are. */
export async function atCommit<Result>(
  repository: string,
  ref: string,
  work: (folder: string) => Promise<Result> | Result,
): Promise<Result> {
  const commit = commitOf(repository, ref);
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'flow-')));
  try {
    const index = { GIT_INDEX_FILE: join(folder, '.index') };
    const isUnpacked =
      git(repository, ['read-tree', commit], index) !== null &&
      git(repository, ['checkout-index', '--all', `--prefix=${folder}/`], index) !== null;
    if (!isUnpacked) throw new Error(`Git could not unpack "${ref}".`);
    symlinkSync(resolve(repository, 'node_modules'), join(folder, 'node_modules'), 'junction');
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
