import { eq } from 'drizzle-orm';
import { Webhook } from 'standardwebhooks';
import type { Sql } from '../db/database.ts';
import { applications, investments } from '../db/schema.ts';
import type { Job, WebhookEvent } from '../jobs/queue.ts';
import type { Store } from '../services.ts';
import { SECOND } from '../time.ts';
import { findApplications } from './applications.ts';
import { findInvestments } from './investments.ts';

const TIME_LIMIT = 15 * SECOND;

/** Queues the event for the lender's webhook as part of `tx`. */
export async function announce(tx: Sql, { settings, queue }: Store, event: WebhookEvent): Promise<void> {
  if (!settings.WEBHOOK_URL) return;
  // A receiver that knows only the first four types must still learn of a correction.
  const isUnknown = event.type === 'investment.updated' && settings.WEBHOOK_EVENTS !== 'all';
  const sent: WebhookEvent = isUnknown ? { ...event, type: 'investment.requested' } : event;
  await queue.add(tx, 'webhook', { ...sent, timestamp: new Date().toISOString() });
}

/** Read when it is sent, so that the queue holds no personal data and an erased record is never sent. */
async function dataFor(store: Store, event: WebhookEvent): Promise<object | undefined> {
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
