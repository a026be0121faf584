import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Sql } from '../db/database.ts';
import { keyCheck } from '../db/schema.ts';
import { codeOf, OperatorError } from '../operator-error.ts';
import { DATA_KEY_FORMAT, type Settings } from '../settings.ts';
import { createVault, type Vault } from './vault.ts';

/** Written beside its place and then linked, so that neither a crash nor a race leaves half a key. */
async function generateKey(dataDir: string, path: string): Promise<void> {
  const unfinished = `${path}.${process.pid}`;
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  await writeFile(unfinished, `${randomBytes(32).toString('base64')}\n`, { mode: 0o600, flush: true });
  await link(unfinished, path).catch((error: unknown) => {
    if (codeOf(error) !== 'EEXIST') throw error;
  });
  await rm(unfinished);
}

/** The first key that a database meets is its key for good. Any other is refused before it writes a byte. */
export async function openVault(sql: Sql, { DATA_KEY, DATA_DIR }: Settings): Promise<Vault> {
  const path = join(DATA_DIR, 'data.key');
  const wrongKey = new OperatorError(
    'DATA_KEY is not the key that this database was encrypted with. Set DATA_KEY to that key, ' +
      `or, if it was a generated one, unset DATA_KEY and put its file back at ${path}.`,
  );

  if (!DATA_KEY && !existsSync(path)) {
    if ((await sql.$count(keyCheck)) > 0 && !existsSync(path)) throw wrongKey;
    await generateKey(DATA_DIR, path);
  }
  const key = DATA_KEY ?? (await readFile(path, 'utf8')).trim();
  if (!DATA_KEY_FORMAT.test(key)) throw wrongKey;

  const vault = createVault(key);
  const fingerprint = vault.fingerprint('key check');
  await sql.insert(keyCheck).values({ fingerprint }).onConflictDoNothing();
  const [stored] = await sql.select().from(keyCheck);
  if (stored?.fingerprint !== fingerprint) throw wrongKey;
  return vault;
}
