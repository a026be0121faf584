import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, readFile, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');

export const tempDir = (): Promise<string> => mkdtemp(join(tmpdir(), 'loan-wizard-'));
export const removeDir = (path: string): Promise<void> =>
  rm(path, { recursive: true, force: true, maxRetries: 3 });

/** An empty, migrated database takes seconds to make, so one is kept for each version of the migrations. */
export async function emptyDataDir(): Promise<string> {
  const versions = [
    'server/db/migrations/meta/_journal.json',
    'node_modules/@electric-sql/pglite/package.json',
  ];
  const hash = createHash('sha256');
  for (const file of versions) hash.update(await readFile(join(ROOT, file)));
  const cache = join(ROOT, 'node_modules/.cache/loan-wizard');
  const path = join(cache, hash.digest('hex').slice(0, 16));
  if (existsSync(path)) return path;

  const { openStore } = await import('../../server/services.ts');
  const { readSettings } = await import('../../server/settings.ts');
  await mkdir(cache, { recursive: true });
  const unfinished = await mkdtemp(`${path}-`);
  await (await openStore(readSettings({ DATA_DIR: unfinished }))).close();
  // Another test file may have finished first.
  await rename(unfinished, path).catch(() => removeDir(unfinished));
  return path;
}

/** A temporary DATA_DIR that holds an empty embedded database and its generated key. */
export async function newDataDir(): Promise<string> {
  const path = await tempDir();
  await cp(await emptyDataDir(), path, { recursive: true });
  return path;
}
