import { and, count, eq, exists, gte, isNotNull, not, or, sql as statement } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import type { Sql } from '../db/database.ts';
import { applications } from '../db/schema.ts';

/** A step is reached when the one before it is saved. */
const STEPS = ['personal', 'employment', 'offer', 'account', 'preview', 'submitted'] as const;

export interface Funnel {
  /** Null for applicants who came with no referral code, or left before the step that carries it. */
  code: string | null;
  steps: { step: (typeof STEPS)[number]; reached: number; left: number }[];
}

export async function funnels(sql: Sql, since: Date): Promise<Funnel[]> {
  const { code, submittedAt, personal, employment, accepted, account } = applications;
  const furthest = statement<number>`case
    when ${submittedAt} is not null then 5 when ${personal} is null then 0 when ${employment} is null then 1
    when ${accepted} is null then 2 when ${account} is null then 3 else 4 end`;
  // Signing in to fetch a documents link opens an empty draft, which is nobody giving up.
  const earlier = alias(applications, 'earlier');
  const hasApplied = exists(
    sql
      .select({ id: earlier.id })
      .from(earlier)
      .where(and(eq(earlier.accountId, applications.accountId), isNotNull(earlier.submittedAt))),
  );
  const rows = await sql
    .select({ code, furthest, total: count() })
    .from(applications)
    .where(and(gte(applications.createdAt, since), or(isNotNull(personal), not(hasApplied))))
    .groupBy(code, furthest)
    .orderBy(code);

  const stoppedAt = new Map<string | null, number[]>();
  for (const row of rows) {
    stoppedAt.set(row.code, (stoppedAt.get(row.code) ?? STEPS.map(() => 0)).with(row.furthest, row.total));
  }
  return Array.from(stoppedAt, ([referral, stopped]) => ({
    code: referral,
    steps: STEPS.map((step, at) => ({
      step,
      reached: stopped.slice(at).reduce((sum, total) => sum + total),
      left: step === 'submitted' ? 0 : (stopped[at] ?? 0),
    })),
  }));
}
