import { sql as statement } from 'drizzle-orm';
import { only, prepared, type Sql } from '../db/database.ts';
import { counters } from '../db/schema.ts';
import type { Services } from '../services.ts';
import type { Vault } from '../secrets/vault.ts';
import { MINUTE, SECOND } from '../time.ts';
import type { Guard, Http } from './handler.ts';
import { ApiError } from './errors.ts';

interface Limit {
  name: string;
  calls: number;
  period: number;
}

const isOver = statement`${counters.resetsAt} <= now()`;

const count = prepared((sql) =>
  sql
    .insert(counters)
    .values({
      key: statement.placeholder('key'),
      count: 1,
      resetsAt: statement`now() + ${statement.placeholder('period')} * interval '1 millisecond'`,
    })
    .onConflictDoUpdate({
      target: counters.key,
      set: {
        count: statement`case when ${isOver} then 1 else ${counters.count} + 1 end`,
        resetsAt: statement`case when ${isOver} then excluded.resets_at else ${counters.resetsAt} end`,
      },
    })
    .returning()
    .prepare('count_call'),
);

/** Counts a call in the database, so that every server shares the count. Gives the time to wait if it is one too many. */
export async function waitAfterCounting(
  sql: Sql,
  vault: Vault,
  limit: Limit,
  subject: string,
): Promise<number> {
  const key = vault.fingerprint('limit', limit.name, subject);
  const counter = only(await count(sql).execute({ key, period: limit.period }));
  return counter.count <= limit.calls ? 0 : Math.max(SECOND, counter.resetsAt.getTime() - Date.now());
}

export function inWords(wait: number): string {
  return wait > MINUTE ? `${Math.ceil(wait / MINUTE)} minutes` : 'a minute';
}

/** Counts a call, and refuses one too many. */
export async function spend(sql: Sql, vault: Vault, limit: Limit, subject: string): Promise<void> {
  const wait = await waitAfterCounting(sql, vault, limit, subject);
  if (wait === 0) return;
  const message = `That is too many tries for now. Please try again in ${inWords(wait)}.`;
  throw new ApiError(429, 'too_many_requests', message, { retryAfter: Math.ceil(wait / SECOND) });
}

/** Each proxy appends the address it saw. Anything to the left of our own proxies is the caller's own word. */
function addressOf(http: Http, { settings }: Services): string {
  const forwarded = http.req.header('x-forwarded-for')?.split(',') ?? [];
  const hops = [...forwarded, http.env.incoming.socket.remoteAddress ?? ''];
  return hops[Math.max(0, hops.length - 1 - settings.TRUSTED_PROXIES)]?.trim() ?? '';
}

export function limitedByAddress<Caller>(guard: Guard<Caller>): Guard<Caller> {
  return {
    token: guard.token,
    async identify(http, services) {
      const limit = { name: 'address', calls: services.settings.ACCOUNT_CALLS_PER_MINUTE, period: MINUTE };
      await spend(services.db.sql, services.vault, limit, addressOf(http, services));
      return guard.identify(http, services);
    },
  };
}
