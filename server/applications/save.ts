import { and, eq, isNull, sql as statement, type SQL } from 'drizzle-orm';
import type { SavedSteps, StepId } from '../../domain/loan/steps.ts';
import { MESSAGES } from '../../domain/messages.ts';
import { isStillOpen, requireSession, type Session } from '../accounts/sessions.ts';
import { prepared, type Sql } from '../db/database.ts';
import { applications, documents, type Application } from '../db/schema.ts';
import { keepUpload, type Upload } from '../documents/storage.ts';
import { invalid } from '../http/errors.ts';
import type { Services } from '../services.ts';
import { savedSteps } from './answers.ts';
import { draftOf, refuseIfStale } from './draft.ts';

type Changes = Partial<Pick<Application, 'answers' | 'accepted' | 'referralCode'>>;

interface Save {
  step: StepId;
  loanId: string;
  /** The revision that the caller last saw, if it says. */
  basedOn: number | null | undefined;
  /** The step's document: this upload, or else the one already stored. */
  document?: { kind: string; upload: Upload | undefined };
  isRepeatOf(draft: Application, saved: SavedSteps): boolean;
  /** Throws when the draft is not ready for this save. */
  changesTo(draft: Application, saved: SavedSteps): Changes;
}

export function isDocument(draft: Application, kind: string): SQL | undefined {
  return and(eq(documents.applicationId, draft.id), eq(documents.kind, kind));
}

async function storedDigest(sql: Sql, draft: Application, kind: string): Promise<string | undefined> {
  const [stored] = await sql
    .select({ sha256: documents.sha256 })
    .from(documents)
    .where(isDocument(draft, kind));
  return stored?.sha256;
}

/**
 * A repeat after a lost reply learns the revision that its first try made. A tab that is behind on other
 * steps stays behind, or its next save would overwrite answers that it has never seen.
 */
function revisionAfterRepeat(draft: Application, { step, basedOn }: Save): number {
  const madeThisRevision = draft.lastStep === step && basedOn === draft.revision - 1;
  return madeThisRevision ? draft.revision : Math.min(basedOn ?? draft.revision, draft.revision);
}

const { placeholder } = statement;

const updateDraft = prepared((sql) =>
  sql
    .update(applications)
    .set({
      referralCode: statement`${placeholder('referralCode')}`,
      answers: statement`${placeholder('answers')}`,
      accepted: statement`${placeholder('accepted')}`,
      lastStep: statement`${placeholder('step')}`,
      revision: statement`${applications.revision} + 1`,
      updatedAt: statement`now()`,
    })
    .where(
      and(
        eq(applications.id, placeholder('id')),
        eq(applications.revision, placeholder('revision')),
        isNull(applications.submittedAt),
        isStillOpen(placeholder('token')),
      ),
    )
    .returning({ revision: applications.revision })
    .prepare('update_draft'),
);

/** Writes only if the draft is still as it was read, and gives the new revision if it was. */
async function write(
  sql: Sql,
  session: Session,
  draft: Application,
  step: StepId,
  changes: Changes,
): Promise<number | undefined> {
  const values = { ...draft, ...changes, step, token: session.tokenFingerprint };
  return (await updateDraft(sql).execute(values))[0]?.revision;
}

/** The new revision, or nothing when another call changed the draft first. */
async function trySave({ db, vault }: Services, session: Session, save: Save): Promise<number | undefined> {
  const { step, document } = save;
  const draft = await draftOf(db.sql, session, save.loanId);
  const saved = savedSteps(vault, draft);
  const stored = document && (await storedDigest(db.sql, draft, document.kind));
  const newFile = document?.upload?.sha256 === stored ? undefined : document?.upload;
  if (!newFile && save.isRepeatOf(draft, saved)) return revisionAfterRepeat(draft, save);

  refuseIfStale(draft, save.basedOn);
  const changes = save.changesTo(draft, saved);
  if (document && !stored && !newFile) throw invalid({ file: MESSAGES.idRequired });
  if (!document || !newFile) return write(db.sql, session, draft, step, changes);

  return db.transaction(async (tx) => {
    const revision = await write(tx, session, draft, step, changes);
    if (revision === undefined) return undefined;
    if (stored) await tx.delete(documents).where(isDocument(draft, document.kind));
    await keepUpload(tx, newFile, { applicationId: draft.id, kind: document.kind });
    return revision;
  });
}

/** Saves one step without holding a lock: a call that loses a race reads the draft again and is judged anew. */
export async function saveStep(services: Services, session: Session, save: Save): Promise<number> {
  const reread = (): Promise<Session> => requireSession(services.db.sql, session.tokenFingerprint);
  // An upload may have taken minutes, in which the draft that came with the session went out of date.
  let revision = await trySave(services, save.document?.upload ? await reread() : session, save);
  while (revision === undefined) revision = await trySave(services, await reread(), save);
  return revision;
}
