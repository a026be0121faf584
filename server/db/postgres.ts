import { drizzle } from 'drizzle-orm/node-postgres';
import { migrate } from 'drizzle-orm/node-postgres/migrator';
import pg from 'pg';
import type { Logger } from 'pino';
import { codeOf, OperatorError } from '../operator-error.ts';
import { MIGRATIONS_DIR } from '../paths.ts';
import { SECOND } from '../time.ts';
import { CASING, type Database } from './database.ts';
import { isOutage, NoConnection } from './outage.ts';

function unreachable(error: unknown): never {
  const reason = (error instanceof Error && error.message) || codeOf(error);
  throw new OperatorError(
    `The database at DATABASE_URL could not be opened: ${reason}. Check the address, and that it is running.`,
  );
}

export function openPostgres(connectionString: string, log: Logger): Database {
  const options = { connectionString, connectionTimeoutMillis: 5 * SECOND, keepAlive: true };
  const pool = new pg.Pool({ ...options, max: 10, query_timeout: 15 * SECOND });
  // An error event with no listener ends the process. The pool drops a broken connection and opens another.
  const lost = (error: Error): void => log.warn({ error }, 'A database connection was lost');
  pool.on('connect', (client) => client.on('error', lost)).on('error', () => undefined);

  return {
    sql: drizzle({ client: pool, casing: CASING }),
    executeSql: (text, values) => pool.query(text, values),

    // Given the pool, Drizzle never returns a connection whose BEGIN failed, and an outage would empty it.
    async transaction(work) {
      const client = await pool.connect().catch((error: unknown) => Promise.reject(new NoConnection(error)));
      let isBroken = false;
      try {
        return await drizzle({ client, casing: CASING }).transaction(work);
      } catch (error) {
        isBroken = isOutage(error);
        throw error;
      } finally {
        client.release(isBroken);
      }
    },

    // On a connection of its own, with no time limit. Closing it releases the lock.
    async migrate(more) {
      const client = new pg.Client(options).on('error', lost);
      await client.connect().catch(unreachable);
      try {
        await client.query(`select pg_advisory_lock(hashtext('loan-wizard migrations'))`);
        await migrate(drizzle({ client }), { migrationsFolder: MIGRATIONS_DIR });
        await more();
      } finally {
        await client.end();
      }
    },
    close: () => pool.end(),
  };
}
