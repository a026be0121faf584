/** Writes a draft only if it is still as it was read, and says whether it was. */
import { and, eq, isNull, sql as statement } from 'drizzle-orm';
import type { LockConfig } from 'drizzle-orm/pg-core';
import type { StepId } from '../../domain/loan/steps.ts';
import { isStillOpen, type Session } from '../accounts/sessions.ts';
import { batched } from '../db/batch.ts';
import { prepared, type Sql } from '../db/database.ts';
import { isOutage } from '../db/outage.ts';
import { applications, type Application } from '../db/schema.ts';

export interface Change {
  session: Session;
  step: StepId;
  before: Application;
  after: Application;
}

function recordOf({ session, step, before, after }: Change, at: number): object {
  const { id, referralCode, answers, accepted, edits, lastStep, revision } = after;
  return {
    at,
    id,
    step,
    token: session.tokenFingerprint,
    revision_before: before.revision,
    last_edit: before.edits.at(-1),
    code: referralCode,
    answers,
    accepted,
    edits,
    last_step: lastStep,
    revision,
  };
}

const RECORDS = statement`jsonb_to_recordset(${statement.placeholder('records')}) as change(
  at int, id text, step text, token text, revision_before int, last_edit jsonb,
  code text, answers jsonb, accepted jsonb, edits jsonb, last_step text, revision int
)`;

function writer(sql: Sql, name: string, lock: LockConfig): (changes: Change[]) => Promise<boolean[]> {
  const unchanged = sql
    .select({ id: applications.id })
    .from(applications)
    .where(
      and(
        eq(applications.id, statement`change.id`),
        eq(applications.revision, statement`change.revision_before`),
        // A try that changes no answer keeps the revision, and must still overrule a lower one.
        statement`${applications.edits} -> -1 is not distinct from change.last_edit`,
        isNull(applications.submittedAt),
        isStillOpen(statement`change.token`),
      ),
    )
    .for('no key update', lock);
  const update = sql
    .update(applications)
    .set({
      referralCode: statement`change.code`,
      answers: statement`change.answers`,
      accepted: statement`change.accepted`,
      edits: statement`change.edits`,
      unsent: statement`${applications.unsent} - change.step`,
      lastStep: statement`change.last_step`,
      revision: statement`change.revision`,
      updatedAt: statement`now()`,
    })
    .from(statement`${RECORDS}, lateral ${unchanged} as unchanged`)
    .where(eq(applications.id, statement`unchanged.id`))
    .returning({ at: statement<number>`change.at` })
    .prepare(name);

  return async (changes) => {
    const written = await update.execute({ records: JSON.stringify(changes.map(recordOf)) });
    const places = new Set(written.map(({ at }) => at));
    return changes.map((_change, at) => places.has(at));
  };
}

const waitingWriter = prepared((sql) => writer(sql, 'update_draft', {}));
const sharedWriter = prepared((sql) => batched(writer(sql, 'update_free_drafts', { skipLocked: true })));

export async function writeDraftAlone(sql: Sql, change: Change): Promise<boolean> {
  const [isWritten = false] = await waitingWriter(sql)([change]);
  return isWritten;
}

/**
 * Shares a statement, and so a commit, with the saves that arrive together. What that leaves unwritten is tried
 * alone, so that one person's locked or faulty row never holds up or fails another's.
 */
export async function writeDraft(sql: Sql, change: Change): Promise<boolean> {
  const isWritten = await sharedWriter(sql)(change).catch((error: unknown) => {
    if (isOutage(error)) throw error;
    return false;
  });
  return isWritten || writeDraftAlone(sql, change);
}
