import type { Given } from '../../domain/contract/call.ts';
import * as contract from '../../domain/contract/submitted.ts';
import { MESSAGES } from '../../domain/messages.ts';
import { DOCUMENT_KINDS, type DocumentKind } from '../../domain/options.ts';
import { stillNeeded } from '../../domain/stages.ts';
import { lockSubmitted, noteArrival } from '../applications/stages.ts';
import type { Sql } from '../db/database.ts';
import type { Application } from '../db/schema.ts';
import { announce } from '../handover/webhook.ts';
import { ApiError, invalid } from '../http/errors.ts';
import { handler } from '../http/handler.ts';
import { linkHolder, type Linked } from './link.ts';
import { filesOf, missingDocuments } from './missing.ts';
import { keepUpload } from './storage.ts';

/** Enough for a statement that comes one month to a file. */
const MAX_FILES_OF_A_KIND = 12;

async function needsOf(
  sql: Sql,
  application: Linked,
): Promise<Omit<Given<typeof contract.fetchDocuments>, 'message'>> {
  const { reference, stage, asked } = application;
  return { reference, missing: missingDocuments(application, await filesOf(sql, application)), stage, asked };
}

export const listMissingDocuments = handler(contract.fetchDocuments, {
  summary:
    "A submitted application's stage, the documents that it lacks, and those that the lender wants again.",
  guard: linkHolder,
  async handle({ db }, _, application) {
    const needs = await needsOf(db.sql, application);
    const message =
      stillNeeded(needs).length > 0
        ? 'We still need some documents.'
        : needs.missing.length > 0
          ? 'We need no more documents.'
          : 'We have all your documents.';
    return { message, ...needs };
  },
});

function isWanted({ history }: Application, kind: DocumentKind): boolean {
  return [...DOCUMENT_KINDS, ...history.flatMap(({ documents }) => documents)].includes(kind);
}

export const addDocument = handler(contract.uploadDocument, {
  summary: 'Add a document to a submitted application. It never replaces one, and a repeat adds nothing.',
  guard: linkHolder,
  handle: (services, { kind }, { reference }, file) =>
    services.db.transaction(async (tx) => {
      if (!file) throw invalid({ file: MESSAGES.required });
      let application = await lockSubmitted(tx, reference);
      if (!isWanted(application, kind))
        throw invalid({ kind: `We have not asked for this. Choose one of: ${DOCUMENT_KINDS.join(', ')}` });
      const ofThisKind = (await filesOf(tx, application)).filter((stored) => stored.kind === kind);
      const isAsked = application.asked.includes(kind);

      if (!ofThisKind.some(({ sha256 }) => sha256 === file.sha256)) {
        // What the lender asks for can always be sent.
        if (ofThisKind.length >= MAX_FILES_OF_A_KIND && !isAsked) {
          const message = `We already have ${MAX_FILES_OF_A_KIND} files of this kind, which is the most that we take.`;
          throw new ApiError(409, 'too_many_files', message);
        }
        await keepUpload(tx, file, { applicationId: application.id, kind });
        await announce(tx, services, { type: 'document.uploaded', reference, documentId: file.id });
        application = await noteArrival(tx, services, application, kind);
      } else if (isAsked) {
        throw new ApiError(
          409,
          'same_file',
          'That is the file that we already have. Please take a new photo, or choose another file.',
        );
      }
      return { message: 'Thank you. We have your document.', ...(await needsOf(tx, application)) };
    }),
});
