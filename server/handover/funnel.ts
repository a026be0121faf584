import { and, eq, exists, gt, gte, isNotNull, not, or } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import { isSaved, stepsFor } from '../../domain/loan/progress.ts';
import { STEPS, type SavedSteps } from '../../domain/loan/steps.ts';
import { savedSteps } from '../applications/answers.ts';
import { applications, type Application } from '../db/schema.ts';
import type { Store } from '../services.ts';

const STOPS = [...STEPS.map(({ id }) => id), 'preview', 'submitted'];
const PAGE_SIZE = 1000;

export interface Funnel {
  /** Null for applicants who came with no referral code, or left before the step that carries it. */
  code: string | null;
  steps: { step: string; reached: number; left: number }[];
}

async function* begunSince({ db: { sql } }: Store, since: Date): AsyncGenerator<Application> {
  const { id, accountId, createdAt, revision } = applications;
  // Signing in to fetch a documents link opens an empty draft, which is nobody giving up.
  const earlier = alias(applications, 'earlier');
  const hasApplied = exists(
    sql
      .select({ id: earlier.id })
      .from(earlier)
      .where(and(eq(earlier.accountId, accountId), isNotNull(earlier.submittedAt))),
  );
  const counts = and(gte(createdAt, since), or(gt(revision, 0), not(hasApplied)));
  for (let after: string | undefined = ''; after !== undefined;) {
    const page: Application[] = await sql
      .select()
      .from(applications)
      .where(and(counts, gt(id, after)))
      .orderBy(id)
      .limit(PAGE_SIZE);
    yield* page;
    after = page.at(-1)?.id;
  }
}

/** A step is reached when it applies and the ones before it are saved. The applicant is at the last. */
function reachedBy(saved: SavedSteps, isSubmitted: boolean): string[] {
  if (isSubmitted)
    return [...STEPS.flatMap(({ id }) => (isSaved(id, saved) ? id : [])), 'preview', 'submitted'];
  const theirs = stepsFor(saved).map(({ id }) => id);
  const unsaved = theirs.findIndex((id) => !isSaved(id, saved));
  return unsaved < 0 ? [...theirs, 'preview'] : theirs.slice(0, unsaved + 1);
}

export async function funnels(store: Store, since: Date): Promise<Funnel[]> {
  const byCode = new Map<string | null, Funnel['steps']>();
  for await (const application of begunSince(store, since)) {
    const { referralCode, submittedAt } = application;
    const steps = byCode.get(referralCode) ?? STOPS.map((step) => ({ step, reached: 0, left: 0 }));
    byCode.set(referralCode, steps);
    const reached = reachedBy(savedSteps(store.vault, application), submittedAt !== null);
    for (const count of steps) {
      if (reached.includes(count.step)) count.reached++;
      if (!submittedAt && reached.at(-1) === count.step) count.left++;
    }
  }
  return Array.from(byCode, ([code, steps]) => ({ code, steps })).sort((one, other) =>
    other.code === null || (one.code !== null && one.code < other.code) ? -1 : 1,
  );
}
