import { DOCUMENT_KINDS, type DocumentKind } from '../../domain/options.ts';
import type { Application, Document } from '../db/schema.ts';

/** A bank account linked through Mono stands in for the statement. */
export function missingDocuments({ monoAccountId }: Application, files: readonly Document[]): DocumentKind[] {
  const held = [...files.map(({ kind }) => kind), ...(monoAccountId ? ['bank_statement'] : [])];
  return DOCUMENT_KINDS.filter((kind) => !held.includes(kind));
}
