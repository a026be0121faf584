import { eq } from 'drizzle-orm';
import { DOCUMENT_KINDS, type DocumentKind } from '../../domain/options.ts';
import type { Sql } from '../db/database.ts';
import { documents, type Application, type Document } from '../db/schema.ts';

/** A bank account linked through Mono stands in for the statement. */
export function missingDocuments({ monoAccountId }: Application, files: readonly Document[]): DocumentKind[] {
  const held = [...files.map(({ kind }) => kind), ...(monoAccountId ? ['bank_statement'] : [])];
  return DOCUMENT_KINDS.filter((kind) => !held.includes(kind));
}

export function filesOf(sql: Sql, { id }: Application): Promise<Document[]> {
  return sql.select().from(documents).where(eq(documents.applicationId, id));
}
