/** The server that paths are played against: a throwaway one of our own, or a deployed sandbox. */
import { randomBytes } from 'node:crypto';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { Webhook } from 'standardwebhooks';
import { listen } from '../../loopback.ts';
import { apiClient, succeeds, type Fields, type Json } from '../../test-server/api-client.ts';
import { ROOT } from '../../test-server/data-dir.ts';
import { mailbox, type Mail } from '../../test-server/mail.ts';
import { startServer, type Env } from '../../test-server/server-process.ts';
import { waitFor } from '../../test-server/wait.ts';

/** The lender's side of the server: what it sends out, and its key. A sandbox lends neither. */
interface Inbox {
  codeFor(email: string, notThisOne?: string): Promise<string>;
  mailTo(email: string, subject: RegExp): Promise<Mail>;
  allMailTo(email: string): Promise<Mail[]>;
  /** What the lender's webhook has had about it so far, oldest first. */
  eventsOf(reference: string): { type: string; data: Json }[];
  /** The record, as the latest of those gave it. */
  recordOf(reference: string): Promise<Json>;
  /** The record, as the lender's API gives it now. */
  fetchRecord(reference: string): Promise<Json>;
  /** A document of a record, as text. */
  download(document: { url: string }): Promise<string>;
  /** Answers as the lender. */
  setStage(reference: string, change: Fields): Promise<unknown>;
  addNote(reference: string, text: string): Promise<unknown>;
}

export interface Lender {
  url: string;
  inbox?: Inbox;
  /** True once for each name. A check that would go the same way on every path is made on the first alone. */
  isFirst(name: string): boolean;
  stop(): Promise<void>;
}

function firstTimes(): Lender['isFirst'] {
  const met = new Set<string>();
  return (name) => met.size < met.add(name).size;
}

export async function throwaway(siteDir: string | undefined, env: Env = {}, built?: string): Promise<Lender> {
  const secret = `whsec_${randomBytes(24).toString('base64')}`;
  const events: Json[] = [];
  const eventsOf = (reference: string) => events.filter(({ data }) => data.reference === reference);
  const hook = createServer(async (request, response) => {
    events.push(new Webhook(secret).verify(await text(request), request.headers as Record<string, string>));
    response.end();
  });
  const server = await startServer({
    siteDir,
    built,
    env: {
      WEBHOOK_URL: await listen(hook),
      WEBHOOK_SECRET: secret,
      LENDER_API_KEY: secret,
      ACCOUNT_CALLS_PER_MINUTE: '100000',
      NODE_OPTIONS: `--import ${pathToFileURL(join(ROOT, 'tools/test-server/clock.js')).href}`,
      ...env,
    },
  });
  return {
    url: server.url,
    isFirst: firstTimes(),
    inbox: {
      codeFor: server.codeFor,
      mailTo: server.mailTo,
      allMailTo: (email) => mailbox(server.dataDir, email),
      eventsOf,
      download: async ({ url }) =>
        (await fetch(url, { headers: { authorization: `Bearer ${secret}` } })).text(),
      setStage: (reference, change) =>
        succeeds(apiClient(server.url, secret).post(`/lender/applications/${reference}/stage`, change)),
      addNote: (reference, note) =>
        succeeds(
          apiClient(server.url, secret).post(`/lender/applications/${reference}/notes`, { text: note }),
        ),
      fetchRecord: async (reference) =>
        (await succeeds(apiClient(server.url, secret).get(`/lender/applications/${reference}`))).data,
      recordOf: (reference) =>
        waitFor(`the webhook for ${reference}`, () => eventsOf(reference).at(-1)?.data),
    },
    async stop() {
      await server.stop();
      hook.close().closeAllConnections();
    },
  };
}

/** The sandbox that `npm run paths` has named, or else a server of our own. */
export async function lenderFor({ PATHS_SANDBOX: url, SITE_DIR }: Env): Promise<Lender> {
  return url ? { url, isFirst: firstTimes(), stop: async () => {} } : throwaway(SITE_DIR);
}

/** The paths make accounts and submit applications, so a site must say itself that it is a sandbox. */
export async function whyNotASandbox(address: string): Promise<string | undefined> {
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
