import { and, eq, isNull } from 'drizzle-orm';
import * as v from 'valibot';
import { MESSAGES } from '../../domain/messages.ts';
import { isStillOpen, requireSession, type Session } from '../accounts/sessions.ts';
import type { Sql } from '../db/database.ts';
import { applications, documents, type Application, type FileKind, type Step } from '../db/schema.ts';
import { keepUpload, type Upload } from '../documents/storage.ts';
import { invalid } from '../http/errors.ts';
import type { Services } from '../services.ts';
import { draftOf, refuseIfStale } from './draft.ts';

export const savedReply = { revision: v.number() };

type Changes = Partial<Pick<Application, Step | 'code'>>;

export interface Save {
  step: Step;
  loanId: string;
  /** The revision that the caller last saw, if it says. */
  basedOn: number | null | undefined;
  /** The step's document: this upload, or else the one already stored. */
  document?: { kind: FileKind; upload: Upload | undefined };
  isRepeatOf(draft: Application): boolean;
  /** Throws when the draft is not ready for this save. */
  changesTo(draft: Application): Changes;
}

async function storedDigest(sql: Sql, draft: Application, kind: FileKind): Promise<string | undefined> {
  const [stored] = await sql
    .select({ sha256: documents.sha256 })
    .from(documents)
    .where(and(eq(documents.applicationId, draft.id), eq(documents.kind, kind)));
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

/** Writes only if the draft is still as it was read, and says whether it was. */
async function write(
  sql: Sql,
  session: Session,
  draft: Application,
  step: Step,
  changes: Changes,
): Promise<boolean> {
  const written = await sql
    .update(applications)
    .set({ ...changes, lastStep: step, revision: draft.revision + 1, updatedAt: new Date() })
    .where(
      and(
        eq(applications.id, draft.id),
        eq(applications.revision, draft.revision),
        isNull(applications.submittedAt),
        isStillOpen(session.tokenFingerprint),
      ),
    )
    .returning({ id: applications.id });
  return written.length > 0;
}

/** The new revision, or nothing when another call changed the draft first. */
async function trySave({ db }: Services, session: Session, save: Save): Promise<number | undefined> {
  const { step, document } = save;
  const draft = await draftOf(db.sql, session, save.loanId);
  const stored = document && (await storedDigest(db.sql, draft, document.kind));
  const newFile = document?.upload?.sha256 === stored ? undefined : document?.upload;
  if (!newFile && save.isRepeatOf(draft)) return revisionAfterRepeat(draft, save);

  refuseIfStale(draft, save.basedOn);
  const changes = save.changesTo(draft);
  if (document && !stored && !newFile) throw invalid({ file: MESSAGES.idRequired });

  const isWritten =
    document && newFile
      ? await db.transaction(async (tx) => {
          if (!(await write(tx, session, draft, step, changes))) return false;
          const owner = { applicationId: draft.id, kind: document.kind };
          if (stored)
            await tx
              .delete(documents)
              .where(and(eq(documents.applicationId, draft.id), eq(documents.kind, owner.kind)));
          await keepUpload(tx, newFile, owner);
          return true;
        })
      : await write(db.sql, session, draft, step, changes);
  return isWritten ? draft.revision + 1 : undefined;
}

/** Saves one step without holding a lock: a call that loses a race reads the draft again and is judged anew. */
export async function saveStep(services: Services, session: Session, save: Save): Promise<number> {
  const reread = (): Promise<Session> => requireSession(services.db.sql, session.tokenFingerprint);
  // An upload may have taken minutes, in which the draft that came with the session went out of date.
  let revision = await trySave(services, save.document?.upload ? await reread() : session, save);
  while (revision === undefined) revision = await trySave(services, await reread(), save);
  return revision;
}
