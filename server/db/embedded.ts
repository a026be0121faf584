import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { PGlite, types } from '@electric-sql/pglite';
import { drizzle } from 'drizzle-orm/pglite';
import { migrate } from 'drizzle-orm/pglite/migrator';
import { MIGRATIONS_DIR } from '../paths.ts';
import { CASING, type Database } from './database.ts';
import { lockFolder } from './lock.ts';

/** PGlite's own converters go byte by byte, which takes seconds for one document. */
const FAST_BYTES = {
  serializers: { [types.BYTEA]: (bytes: Buffer): string => `\\x${bytes.toString('hex')}` },
  parsers: { [types.BYTEA]: (text: string): Buffer => Buffer.from(text.slice(2), 'hex') },
};

/** Made under another name first, so that a first start that is cut short leaves no half-made database. */
async function create(path: string): Promise<void> {
  const unfinished = `${path}.new`;
  await rm(unfinished, { recursive: true, force: true });
  await (await PGlite.create(unfinished)).close();
  await rename(unfinished, path);
}

export async function openEmbedded(dataDir: string): Promise<Database> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const unlock = await lockFolder(dataDir);
  const path = join(dataDir, 'database');
  if (!existsSync(path)) await create(path);
  const client = await PGlite.create(path, FAST_BYTES);
  const sql = drizzle({ client, casing: CASING });

  return {
    sql,
    transaction: (work) => sql.transaction(work),
    // Only `exec` takes several statements, and only `query` takes values.
    executeSql: async (text, values) =>
      values ? client.query(text, values) : ((await client.exec(text)).at(-1) ?? { rows: [] }),
    async migrate(more) {
      await migrate(sql, { migrationsFolder: MIGRATIONS_DIR });
      await more();
    },
    async close() {
      await client.close();
      unlock();
    },
  };
}
