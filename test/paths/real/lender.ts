/** The server that paths are played against: a throwaway one of our own, or a deployed sandbox. */
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { mailbox } from '../../support/mail.ts';
import { startServer, type Env } from '../../support/server-process.ts';
import { waitFor } from '../../support/wait.ts';

/** What the server sends out. A sandbox's goes elsewhere, so it has none. */
interface Inbox {
  codeFor(email: string, notThisOne?: string): Promise<string>;
  mailTo(email: string, subject: RegExp): Promise<{ text: string }>;
  allMailTo(email: string): ReturnType<typeof mailbox>;
  /** The record that the lender's webhook gets. */
  recordOf(reference: string): Promise<ReturnType<typeof JSON.parse>>;
}

export interface Lender {
  url: string;
  inbox?: Inbox;
  stop(): Promise<void>;
}

export async function throwaway(siteDir: string | undefined, env: Env = {}): Promise<Lender> {
  const records = new Map<string, object>();
  const hook = createServer(async (request, response) => {
    const { data } = (await json(request)) as { data: { reference: string } };
    records.set(data.reference, data);
    response.end();
  }).listen(0, '127.0.0.1');
  await once(hook, 'listening');
  const server = await startServer({
    siteDir,
    env: {
      WEBHOOK_URL: `http://127.0.0.1:${(hook.address() as AddressInfo).port}`,
      WEBHOOK_SECRET: `whsec_${randomBytes(24).toString('base64')}`,
      ACCOUNT_CALLS_PER_MINUTE: '100000',
      ...env,
    },
  });
  return {
    url: server.url,
    inbox: {
      codeFor: server.codeFor,
      mailTo: server.mailTo,
      allMailTo: (email) => mailbox(server.dataDir, email),
      recordOf: (reference) => waitFor(`the webhook for ${reference}`, () => records.get(reference)),
    },
    async stop() {
      await server.stop();
      hook.close().closeAllConnections();
    },
  };
}

/** The paths make accounts and submit applications, so a site must say itself that it is a sandbox. */
export async function whyNotASandbox(address: string) {
  if (!/^https?:\/\/[^?#]+$/.test(address) || !URL.canParse(address))
    return `"${address}" is not a site's address. Give one such as https://sandbox.example.com.`;
  const page = await fetch(address).then(
    (reply) => reply.text(),
    (error: Error) => error,
  );
  if (page instanceof Error) return `${address} could not be reached.`;
  if (/<html[^>]* data-mode="sandbox"/.test(page)) return undefined;
  return `${address} does not say that it is a sandbox, so it is taken to be live. The paths would submit made-up applications to it.`;
}
