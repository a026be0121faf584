/** The two kinds of record that the lender receives, described alike so that one set of commands serves both. */
import { and, isNotNull, sql as statement, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { applications, investments } from '../db/schema.ts';
import type { Store } from '../services.ts';
import { findApplications, type ApplicationRecord } from './applications.ts';
import COLUMNS from './columns.json' with { type: 'json' };
import type { FileRecord } from './files.ts';
import { findInvestments, type InvestmentRecord } from './investments.ts';

export interface HandedOver {
  reference: string | null;
  submitted_at: Date | null;
  documents: FileRecord[];
}

export interface RecordKind<Found = HandedOver> {
  name: string;
  /** The webhook event that first tells of one. */
  event: 'application.submitted' | 'investment.requested';
  table: { reference: PgColumn; submittedAt: PgColumn };
  find(store: Store, where: SQL | undefined, limit: number): Promise<Found[]>;
  /** Dotted paths into a record, with the width that each takes in `list`. */
  listed: Record<string, number>;
  /** The CSV's, in order. `npm run generate` adds a new field's at the end. */
  columns: string[];
}

const PAGE_SIZE = 200;

export const APPLICATIONS: RecordKind<ApplicationRecord> = {
  name: 'applications',
  event: 'application.submitted',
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

export const INVESTMENTS: RecordKind<InvestmentRecord> = {
  name: 'investments',
  event: 'investment.requested',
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

/** A place in the order of submission. It holds even if its record has since been erased. */
export type Place = Pick<HandedOver, 'submitted_at' | 'reference'>;

/** PostgreSQL cannot tell from a comparison of rows that drafts are left out, and uses the index only if told. */
export function isAfter({ table }: RecordKind, { submitted_at, reference }: Place): SQL {
  return statement`${isNotNull(table.submittedAt)} and (${table.submittedAt}, ${table.reference}) > (${submitted_at?.toISOString()}, ${reference})`;
}

/** Oldest first, a page at a time, so that memory stays flat however many there are. */
export async function* recordsOf(
  store: Store,
  kind: RecordKind,
  since: Date,
  only?: SQL,
): AsyncGenerator<HandedOver> {
  for (let last: Place | undefined = { submitted_at: since, reference: '' }; last;) {
    const page: HandedOver[] = await kind.find(store, and(isAfter(kind, last), only), PAGE_SIZE);
    yield* page;
    last = page.at(-1);
  }
}
