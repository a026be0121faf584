/** An investment request as the lender receives it, alike in the webhook, `show` and the exports. */
import type { SQL } from 'drizzle-orm';
import { bankName } from '../../domain/banks.ts';
import type { InvestmentFigures } from '../../domain/contract/outside.ts';
import type { InvestmentDetails, Investor } from '../../domain/investment/forms.ts';
import {
  INVESTMENT_TYPES,
  REPAYMENT_TYPES,
  type InvestmentSummary,
} from '../../domain/investment/returns.ts';
import { investments } from '../db/schema.ts';
import { figuresOf } from '../investments/figures.ts';
import type { Store } from '../services.ts';
import { fileRecord, filesByOwner, type FileRecord } from './files.ts';

export interface InvestmentRecord {
  reference: string;
  submitted_at: Date;
  investor: Investor & { bank: string };
  investment: InvestmentFigures & { type: string; repayment: string };
  documents: FileRecord[];
}

function noteOf(details: InvestmentDetails, summary: InvestmentSummary): InvestmentRecord['investment'] {
  const { investment_type, repayment_type, ...answers } = details;
  const [type, repayment] = [INVESTMENT_TYPES[investment_type], REPAYMENT_TYPES[repayment_type]];
  return { type, repayment, ...figuresOf(details, summary), ...answers };
}

export async function findInvestments(
  { db: { sql }, vault }: Store,
  where: SQL | undefined,
  limit: number,
): Promise<InvestmentRecord[]> {
  const rows = await sql
    .select()
    .from(investments)
    .where(where)
    .orderBy(investments.submittedAt, investments.reference)
    .limit(limit);
  const filesOf = await filesByOwner(sql, 'investmentId', rows);

  return rows.map(
    ({ id, reference, submittedAt, email, investor, bvn, accountNumber, details, summary }) => ({
      reference,
      submitted_at: submittedAt,
      investor: {
        ...investor,
        email,
        bvn: vault.open(`bvn ${id}`, bvn).toString(),
        accountnumber: vault.open(`account number ${id}`, accountNumber).toString(),
        bank: bankName(investor.bankcode),
      },
      investment: noteOf(details, summary),
      documents: filesOf(id).map((file) => fileRecord(reference, file)),
    }),
  );
}
