import { and, eq, ne, type SQL } from 'drizzle-orm';
import { union } from 'drizzle-orm/pg-core';
import { Webhook } from 'standardwebhooks';
import type { Sql } from '../db/database.ts';
import { accounts, applications, investments, type Account } from '../db/schema.ts';
import type { Job, WebhookEvent } from '../jobs/queue.ts';
import type { Store } from '../services.ts';
import { SECOND } from '../time.ts';
import { findApplications } from './applications.ts';
import { findInvestments } from './investments.ts';

const TIME_LIMIT = 15 * SECOND;

/** A receiver is promised only the other types, unless it asks for all. */
const ADDED_TYPES = ['application.updated', 'investment.updated', 'applicant.erased'];

function wantsAll({ webhookEvents }: Store): boolean {
  return webhookEvents === 'all';
}

/** Queues the event for the lender's webhook as part of `tx`. */
export async function announce(tx: Sql, store: Store, event: WebhookEvent): Promise<void> {
  if (wantsAll(store) || (store.webhookEvents === 'basic' && !ADDED_TYPES.includes(event.type)))
    await store.queue.add(tx, 'webhook', { ...event, timestamp: new Date().toISOString() });
  // Any receiver must learn of a correction.
  else if (event.type === 'investment.updated')
    await announce(tx, store, { ...event, type: 'investment.requested' });
}

/** Says that each of these records has changed. */
export async function announceUpdates(tx: Sql, store: Store, where: SQL | undefined): Promise<void> {
  if (!wantsAll(store)) return;
  for (const { reference } of await tx
    .select({ reference: applications.reference })
    .from(applications)
    .where(where))
    if (reference) await announce(tx, store, { type: 'application.updated', reference });
}

/** An account has come to a BVN or left it. That raises or lowers a flag only where one other account has it. */
export async function announceSharers(tx: Sql, store: Store, { id, bvnFingerprint }: Account): Promise<void> {
  if (!wantsAll(store) || !bvnFingerprint) return;
  const [other, third] = await union(
    tx
      .select({ id: accounts.id })
      .from(accounts)
      .where(and(eq(accounts.bvnFingerprint, bvnFingerprint), ne(accounts.id, id)))
      .limit(2),
    tx
      .selectDistinct({ id: applications.accountId })
      .from(applications)
      .where(and(eq(applications.bvnFingerprint, bvnFingerprint), ne(applications.accountId, id)))
      .limit(2),
  );
  if (other && !third) await announceUpdates(tx, store, eq(applications.accountId, other.id));
}

/** Read when it is sent, so that the queue holds no personal data and an erased record is never sent. */
async function dataFor(store: Store, event: WebhookEvent): Promise<object | undefined> {
  if (event.type === 'applicant.erased') return { references: event.references };
  if (event.type.startsWith('investment.')) {
    return (await findInvestments(store, eq(investments.reference, event.reference), 1))[0];
  }
  const [application] = await findApplications(store, eq(applications.reference, event.reference), 1);
  if (!application || event.type !== 'document.uploaded') return application;
  return { ...application, document: application.documents.find(({ id }) => id === event.documentId) };
}

export async function deliverWebhook(store: Store, { id, data: event }: Job<'webhook'>): Promise<void> {
  const { WEBHOOK_URL, WEBHOOK_SECRET } = store.settings;
  const data = await dataFor(store, event);
  if (!data || !WEBHOOK_URL || !WEBHOOK_SECRET) return;

  const body = JSON.stringify({ type: event.type, timestamp: event.timestamp, data });
  const now = new Date();
  const response = await fetch(WEBHOOK_URL, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(now.getTime() / SECOND)),
      'webhook-signature': new Webhook(WEBHOOK_SECRET).sign(id, now, body),
    },
    body,
    redirect: 'manual',
    signal: AbortSignal.timeout(TIME_LIMIT),
  });
  await response.body?.cancel();
  if (!response.ok) throw new Error(`The webhook answered ${response.status}`);
}
