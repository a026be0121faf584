import { and, eq, gt, inArray, isNull, lt, not, notExists, type SQL } from 'drizzle-orm';
import { SESSION_LIFE } from '../accounts/sessions.ts';
import type { Sql } from '../db/database.ts';
import { accounts, applications, sessions } from '../db/schema.ts';
import { ago } from '../time.ts';

/** Small enough that no one statement holds its locks for long. */
const BATCH_SIZE = 200;

async function deleteAll(
  sql: Sql,
  table: typeof accounts | typeof applications,
  where: SQL | undefined,
): Promise<number> {
  for (let total = 0; ;) {
    const batch = sql.select({ id: table.id }).from(table).where(where).limit(BATCH_SIZE);
    // The condition is repeated so that it is judged again on a row that changed meanwhile.
    const deleted = await sql
      .delete(table)
      .where(and(inArray(table.id, batch), where))
      .returning({ id: table.id });
    total += deleted.length;
    if (deleted.length < BATCH_SIZE) return total;
  }
}

/** Drafts last saved before the date, and accounts as old that then hold nothing. Anyone signed in is spared. */
export async function purge(
  sql: Sql,
  before: Date,
  isDryRun: boolean,
): Promise<{ drafts: number; accounts: number }> {
  const isAway = (accountId: typeof accounts.id | typeof applications.accountId): SQL =>
    notExists(
      sql
        .select()
        .from(sessions)
        .where(and(eq(sessions.accountId, accountId), gt(sessions.createdAt, ago(SESSION_LIFE)))),
    );
  const isOldDraft = and(isNull(applications.submittedAt), lt(applications.updatedAt, before));
  const kept = sql
    .select()
    .from(applications)
    .where(and(eq(applications.accountId, accounts.id), isOldDraft && not(isOldDraft)));

  const remove: typeof deleteAll = isDryRun ? (_, table, where) => sql.$count(table, where) : deleteAll;
  return {
    drafts: await remove(sql, applications, and(isOldDraft, isAway(applications.accountId))),
    accounts: await remove(
      sql,
      accounts,
      and(lt(accounts.createdAt, before), isAway(accounts.id), notExists(kept)),
    ),
  };
}
