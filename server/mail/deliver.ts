import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sql as statement } from 'drizzle-orm';
import { createTransport, type SendMailOptions } from 'nodemailer';
import * as v from 'valibot';
import { lender } from '../../lender.config.ts';
import type { Sql } from '../db/database.ts';
import type { Job } from '../jobs/queue.ts';
import type { Services, Store } from '../services.ts';
import { SECOND } from '../time.ts';
import type { Mail } from '../../domain/mail.ts';

const queuedMail = v.object({ to: v.string(), subject: v.string(), text: v.string(), date: v.number() });

/** Well inside a job's time limit, or a slow try and its retry could both deliver. */
const TIME_LIMITS = {
  connectionTimeout: 10 * SECOND,
  greetingTimeout: 10 * SECOND,
  socketTimeout: 20 * SECOND,
};

const NO_SUCH_MAILBOX = /\b550[ -]5\.1\.1\b/;

export function mailFolder({ settings }: Store): string {
  return join(settings.DATA_DIR, 'mail');
}

/** Lets erasure find a person's unsent mail without the queue holding their address. */
function recipientOf({ vault }: Store, email: string): string {
  return vault.fingerprint('recipient', email);
}

/** Queues the mail, encrypted, as part of `tx`. */
export function sendMail(tx: Sql, store: Store, mail: Mail): Promise<void> {
  const sealed = store.vault.seal('mail', JSON.stringify({ ...mail, date: Date.now() })).toString('base64');
  return store.queue.add(tx, 'mail', { recipient: recipientOf(store, mail.to), sealed });
}

export async function dropQueuedMail(sql: Sql, store: Store, email: string): Promise<void> {
  for (const table of ['pgboss.job', 'pgboss.archive']) {
    await sql.execute(
      statement`delete from ${statement.raw(table)} where name = 'mail' and data->>'recipient' = ${recipientOf(store, email)}`,
    );
  }
}

/** Named by when it was queued, so that the files sort in order and a second try overwrites the first. */
async function keepOnDisk(store: Store, mail: Mail, message: SendMailOptions, name: string): Promise<void> {
  const composed = await createTransport({ streamTransport: true, buffer: true }).sendMail(message);
  const path = join(mailFolder(store), `${name}_${mail.to}.eml`);
  await mkdir(mailFolder(store), { recursive: true, mode: 0o700 });
  await writeFile(`${path}.part`, composed.message);
  await rename(`${path}.part`, path);
  console.log(`\nMail to ${mail.to}, kept in ${path}\nSubject: ${mail.subject}\n\n${mail.text}`);
}

async function relay({ log }: Store, url: string, message: SendMailOptions): Promise<void> {
  try {
    await createTransport({ url, ...TIME_LIMITS }).sendMail(message);
  } catch (error) {
    // Any other refusal may be a fault in our settings, which can be mended. Repeating this one marks us as spam.
    if (!(error instanceof Error && NO_SUCH_MAILBOX.test(error.message))) throw error;
    log.warn('A mail was dropped, as its mailbox does not exist');
  }
}

export async function deliverMail(services: Services, { id, data }: Job<'mail'>): Promise<void> {
  const { settings, vault } = services;
  const opened: unknown = JSON.parse(vault.open('mail', Buffer.from(data.sealed, 'base64')).toString());
  const { date, ...mail } = v.parse(queuedMail, opened);
  const address = settings.MAIL_FROM ?? lender.contact.email;
  const message: SendMailOptions = {
    ...mail,
    from: { name: lender.name, address },
    date: new Date(date),
    // The same on every try, so that a mailbox can tell a second copy.
    messageId: `<${id}@${address.split('@')[1]}>`,
    textEncoding: 'quoted-printable',
  };

  if (settings.SMTP_URL) return relay(services, settings.SMTP_URL, message);
  const name = `${new Date(date).toISOString().replace(/[:.]/g, '-')}_${id.slice(0, 4)}`;
  return keepOnDisk(services, mail, message, name);
}
