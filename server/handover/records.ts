/** The two kinds of record that the lender receives, described alike so that one set of commands serves both. */
import { and, gt, gte, or, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { applications, investments } from '../db/schema.ts';
import type { Store } from '../services.ts';
import { findApplications } from './applications.ts';
import COLUMNS from './columns.json' with { type: 'json' };
import type { FileRecord } from './files.ts';
import { findInvestments } from './investments.ts';

export interface HandedOver {
  reference: string | null;
  submitted_at: Date | null;
  documents: FileRecord[];
}

export interface RecordKind {
  name: string;
  table: { reference: PgColumn; submittedAt: PgColumn };
  find(store: Store, where: SQL | undefined, limit: number): Promise<HandedOver[]>;
  /** Dotted paths into a record, with the width that each takes in `list`. */
  listed: Record<string, number>;
  /** The CSV's, in order. `npm run generate` adds a new field's at the end. */
  columns: string[];
}

const PAGE_SIZE = 200;

export const APPLICATIONS: RecordKind = {
  name: 'applications',
  table: applications,
  find: findApplications,
  listed: {
    'applicant.firstname': 14,
    'applicant.lastname': 14,
    'applicant.email': 30,
    'offer.loan_amount': 11,
    'offer.loan_tenor': 10,
    flags: 0,
  },
  columns: COLUMNS.applications,
};

export const INVESTMENTS: RecordKind = {
  name: 'investments',
  table: investments,
  find: findInvestments,
  listed: {
    'investor.firstname': 14,
    'investor.lastname': 14,
    'investor.email': 30,
    'investment.currency': 8,
    'investment.amount': 11,
    'investment.duration': 0,
  },
  columns: COLUMNS.investments,
};

/** Oldest first, a page at a time, so that memory stays flat however many there are. */
export async function* recordsOf(store: Store, kind: RecordKind, since: Date): AsyncGenerator<HandedOver> {
  const { submittedAt, reference } = kind.table;
  let page = await kind.find(store, gte(submittedAt, since), PAGE_SIZE);
  for (let last = page.at(-1); last; last = page.at(-1)) {
    yield* page;
    const [moment, lastReference] = [last.submitted_at, last.reference];
    const isLater = and(gte(submittedAt, moment), or(gt(submittedAt, moment), gt(reference, lastReference)));
    page = await kind.find(store, isLater, PAGE_SIZE);
  }
}
