import { and, eq, type SQL } from 'drizzle-orm';
import type { Side } from '../../domain/contract/values.ts';
import type { FileField } from '../../domain/files.ts';
import type { SavedSteps, StepId } from '../../domain/loan/steps.ts';
import { MESSAGES } from '../../domain/messages.ts';
import { requireSession, type Session } from '../accounts/sessions.ts';
import { documents, type Application, type Document } from '../db/schema.ts';
import { filesOf } from '../documents/missing.ts';
import { keepUpload, type Upload } from '../documents/storage.ts';
import { invalid } from '../http/errors.ts';
import { isLate, judge, stampOf, withEdit, type Claim, type Edit, type Stamped } from '../last-word.ts';
import type { Services } from '../services.ts';
import { savedSteps } from './answers.ts';
import { detailsOf, type Details } from './details.ts';
import { draftOf, refuseIfStale, refuseIfTooEarly } from './draft.ts';
import { dropUnsent } from './unsent.ts';
import { writeDraft, writeDraftAlone } from './write-draft.ts';

/** A draft tells what is news by its revision. */
type DraftClaim = Omit<Claim, 'isNews'>;

/** With no upload, the stored file stays. With null, it goes. */
interface StepDocument {
  field: FileField;
  kind: string;
  upload: Upload | null | undefined;
}

interface Save {
  step: StepId;
  request: Stamped & {
    loan_id: string;
    revision?: number | null | undefined;
    keep?: Side | null | undefined;
  };
  documents?: StepDocument[];
  claimsOn(draft: Application, saved: SavedSteps): DraftClaim[];
  /** `won` has the keys of the claims that stand. */
  changesTo(
    draft: Application,
    saved: SavedSteps,
    won: string[],
  ): Partial<Pick<Application, 'answers' | 'accepted' | 'referralCode'>>;
}

interface Saved {
  revision: number;
  details: Details | undefined;
}

export function isDocument(draft: Application, kind: string): SQL | undefined {
  return and(eq(documents.applicationId, draft.id), eq(documents.kind, kind));
}

function claimOnFile({ field, kind, upload }: StepDocument, stored: Document | undefined): DraftClaim[] {
  if (upload === undefined) return [];
  const differs = upload?.sha256 !== stored?.sha256 || upload?.name !== stored?.name;
  const theirs = stored ? { [field]: stored.name } : null;
  return [{ key: kind, theirs, differs, isTouched: true }];
}

/**
 * For a caller that names no writer, and gets no details. A repeat after a lost reply learns the revision that
 * its first try made. A tab that is behind on other steps stays behind, or it would overwrite them unseen.
 */
function revisionAfterRepeat(draft: Application, { step, request: { revision } }: Save): number {
  const madeThisRevision = draft.lastStep === step && revision === draft.revision - 1;
  return madeThisRevision ? draft.revision : Math.min(revision ?? draft.revision, draft.revision);
}

/** Nothing, when another call changed the draft first. */
async function trySave(services: Services, session: Session, save: Save): Promise<Saved | undefined> {
  const { db, vault } = services;
  const { step, documents: wanted = [], request } = save;
  const stamp = stampOf(vault, step, request);
  const draft = await draftOf(db.sql, session, request.loan_id);
  const basedOn = request.revision ?? draft.revision;
  const reply = async (after: Application, isBehind: boolean): Promise<Saved> => ({
    revision: after.revision,
    details: isBehind ? await detailsOf(services, after) : undefined,
  });
  if (isLate(draft.edits, stamp)) return reply(draft, true);

  const saved = savedSteps(vault, draft);
  const files = wanted.length > 0 ? await filesOf(db.sql, draft) : [];
  const storedAs = ({ kind }: StepDocument): Document | undefined => files.find((file) => file.kind === kind);
  const isNews = (last: Edit | undefined): boolean => (last?.revision ?? 0) > basedOn;
  const claims = [
    ...save.claimsOn(draft, saved),
    ...wanted.flatMap((one) => claimOnFile(one, storedAs(one))),
  ].map((claim) => ({
    ...claim,
    isNews,
  }));
  const differing = claims.filter(({ differs }) => differs).length;
  if (!stamp.writer && differing > 0) refuseIfStale(draft, basedOn);
  refuseIfTooEarly(step, saved);
  if (!stamp.writer && differing === 0) {
    if (step in draft.unsent) await dropUnsent(db.sql, session, step);
    return { revision: revisionAfterRepeat(draft, save), details: undefined };
  }
  if (wanted.some((one) => one.field === 'file' && !one.upload && !storedAs(one)))
    throw invalid({ file: MESSAGES.idRequired });

  const won = judge(claims, draft.edits, stamp, request.keep);
  const revision = draft.revision + Math.sign(won.length);
  const { [step]: _cleared, ...unsent } = draft.unsent;
  const after: Application = {
    ...draft,
    unsent,
    ...(won.length > 0 && { ...save.changesTo(draft, saved, won), revision, lastStep: step }),
    edits: withEdit(draft.edits, stamp, won, revision),
  };
  const change = { session, step, before: draft, after };
  const replaced = wanted.filter(({ kind }) => won.includes(kind));
  const isWritten =
    replaced.length > 0
      ? await db.transaction(async (tx) => {
          if (!(await writeDraftAlone(tx, change))) return false;
          for (const one of replaced) {
            if (storedAs(one)) await tx.delete(documents).where(isDocument(draft, one.kind));
            if (one.upload) await keepUpload(tx, one.upload, { applicationId: draft.id, kind: one.kind });
          }
          return true;
        })
      : await writeDraft(db.sql, change);
  return isWritten ? reply(after, basedOn !== draft.revision || won.length < differing) : undefined;
}

/** Saves one step without holding a lock: a call that loses a race reads the draft again and is judged anew. */
export async function saveStep(services: Services, session: Session, save: Save): Promise<Saved> {
  const reread = (): Promise<Session> => requireSession(services.db.sql, session.tokenFingerprint);
  // An upload may have taken minutes, in which the draft that came with the session went out of date.
  let saved = await trySave(
    services,
    save.documents?.some(({ upload }) => upload) ? await reread() : session,
    save,
  );
  while (!saved) saved = await trySave(services, await reread(), save);
  return saved;
}
