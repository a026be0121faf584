/** The two kinds of record that the lender receives, described alike so that one set of commands serves both. */
import { and, gt, gte, or, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { accountFields, employmentAnswers, personalAnswers, startAnswers } from '../../domain/forms.ts';
import { investorFields } from '../../domain/investment-forms.ts';
import { quote } from '../applications/offer-rules.ts';
import { applications, investments } from '../db/schema.ts';
import { investmentFigures } from '../investments/figures.ts';
import type { Store } from '../services.ts';
import { findApplications } from './applications.ts';
import type { FileRecord } from './files.ts';
import { findInvestments } from './investments.ts';

export interface LedgerRecord {
  reference: string | null;
  submitted_at: Date | null;
  documents: FileRecord[];
}

export interface Ledger {
  name: string;
  table: { reference: PgColumn; submittedAt: PgColumn };
  find(store: Store, where: SQL | undefined, limit: number): Promise<LedgerRecord[]>;
  /** Dotted paths into a record, with the width that each takes in `list`. */
  listed: Record<string, number>;
  exported: string[];
}

const PAGE_SIZE = 200;

function under(section: string, schema: { entries: object }, ...more: string[]): string[] {
  return [...Object.keys(schema.entries), ...more].map((key) => `${section}.${key}`);
}

export const APPLICATIONS: Ledger = {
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
  exported: [
    'code',
    'flags',
    ...under(
      'applicant',
      startAnswers,
      'email_verified',
      'bvn_check',
      'consented_at',
      'policy_version',
      'paystack_customer',
    ),
    ...under('personal', personalAnswers),
    ...under('employment', employmentAnswers),
    ...under('offer', quote, 'total_repayable', 'apr_percent'),
    ...under('account', accountFields, 'income_bank', 'preferred_bank'),
    'mono_account_id',
    'missing_documents',
  ],
};

export const INVESTMENTS: Ledger = {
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
  exported: [
    ...under('investor', investorFields, 'bank'),
    ...under('investment', investmentFigures, 'type', 'repayment').filter(
      (path) => !path.endsWith('.payouts'),
    ),
  ],
};

/** Oldest first, a page at a time, so that memory stays flat however many there are. */
export async function* recordsOf(store: Store, ledger: Ledger, since: Date): AsyncGenerator<LedgerRecord> {
  const { submittedAt, reference } = ledger.table;
  let page = await ledger.find(store, gte(submittedAt, since), PAGE_SIZE);
  for (let last = page.at(-1); last; last = page.at(-1)) {
    yield* page;
    const [moment, lastReference] = [last.submitted_at, last.reference];
    const isLater = and(gte(submittedAt, moment), or(gt(submittedAt, moment), gt(reference, lastReference)));
    page = await ledger.find(store, isLater, PAGE_SIZE);
  }
}
