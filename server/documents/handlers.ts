import { eq } from 'drizzle-orm';
import * as contract from '../../domain/contract/application.ts';
import { MESSAGES } from '../../domain/messages.ts';
import type { DocumentKind } from '../../domain/options.ts';
import type { Sql } from '../db/database.ts';
import { applications, documents, type Application, type Document } from '../db/schema.ts';
import { announce } from '../handover/webhook.ts';
import { handler } from '../http/handler.ts';
import { ApiError, invalid } from '../http/errors.ts';
import { linkHolder } from './link.ts';
import { missingDocuments } from './missing.ts';
import { keepUpload } from './storage.ts';

/** Enough for a statement that comes one month to a file. */
const MAX_FILES_OF_A_KIND = 12;

function filesOf(sql: Sql, { id }: Application): Promise<Document[]> {
  return sql.select().from(documents).where(eq(documents.applicationId, id));
}

async function stillMissing(sql: Sql, application: Application): Promise<DocumentKind[]> {
  return missingDocuments(application, await filesOf(sql, application));
}

export const listMissingDocuments = handler(contract.fetchDocuments, {
  summary: 'Which documents a submitted application still lacks.',
  guard: linkHolder,
  async handle({ db }, _, application) {
    const missing = await stillMissing(db.sql, application);
    const message = missing.length > 0 ? 'We still need some documents.' : 'We have all your documents.';
    return { message, reference: application.reference, missing };
  },
});

export const addDocument = handler(contract.uploadDocument, {
  summary: 'Add a document to a submitted application. It never replaces one, and a repeat adds nothing.',
  guard: linkHolder,
  handle: (services, { kind }, application, file) =>
    services.db.transaction(async (tx) => {
      if (!file) throw invalid({ file: MESSAGES.required });
      const { id, reference } = application;
      await tx
        .select({ id: applications.id })
        .from(applications)
        .where(eq(applications.id, id))
        .for('no key update');
      const ofThisKind = (await filesOf(tx, application)).filter((stored) => stored.kind === kind);

      if (!ofThisKind.some(({ sha256 }) => sha256 === file.sha256)) {
        if (ofThisKind.length >= MAX_FILES_OF_A_KIND) {
          throw new ApiError(
            409,
            'too_many_files',
            `We already have ${MAX_FILES_OF_A_KIND} files of this kind, which is the most that we take.`,
          );
        }
        await keepUpload(tx, file, { applicationId: id, kind });
        await announce(tx, services, { type: 'document.uploaded', reference, documentId: file.id });
      }
      return {
        message: 'Thank you. We have your document.',
        reference,
        missing: await stillMissing(tx, application),
      };
    }),
});
