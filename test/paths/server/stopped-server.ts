/** The real server with nothing left to chance: its clock, its random values and its jobs all wait on the test. */
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { vi } from 'vitest';
import type { Dice } from '../../../flow/dice.ts';
import { sweep } from '../../../server/jobs/background.ts';
import { tempDir } from '../../../tools/test-server/data-dir.ts';
import { LENDER_KEY, serverForTests } from '../../support/api-server.ts';
import { apiClient, type Reply } from '../../support/applicant.ts';
import { webhookPeer } from '../../support/loopback.ts';
import { providerPeers } from '../../support/providers.ts';

const { draws, workers, post } = vi.hoisted(() => ({
  draws: { seed: '', counts: new Map<string, number>() },
  workers: new Map<string, (services: unknown, job: unknown) => Promise<void>>(),
  post: { fault: undefined as string | undefined, given: [] as Record<string, string>[] },
}));

vi.mock('node:crypto', async (original) => {
  const real = await original<typeof import('node:crypto')>();
  function draw(kind: string, outputLength = 16) {
    draws.counts.set(kind, (draws.counts.get(kind) ?? 0) + 1);
    return real
      .createHash('shake256', { outputLength })
      .update(`${draws.seed} ${kind} ${draws.counts.get(kind)}`)
      .digest();
  }
  return {
    ...real,
    // Those of 12 bytes are for sealing. How much of a refused upload gets sealed is a matter of timing.
    randomBytes: (length: number) => (length === 12 ? Buffer.alloc(length) : draw(`${length} bytes`, length)),
    randomInt: (from: number, to?: number) =>
      (to ? from : 0) + (draw('number').readUIntBE(0, 6) % (to ? to - from : from)),
    randomUUID: () =>
      draw('id')
        .toString('hex')
        .replace(/(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-4$3-8$4-'),
    scrypt: (secret, salt, length, done) => real.scrypt(secret, salt, length, { N: 2 }, done),
  };
});
vi.mock('../../../server/jobs/worker.ts', () => ({
  work: async (_, name, handle) => void workers.set(name, handle),
}));
vi.mock('../../../server/mail/smtp.ts', async (original) => ({
  ...(await original<object>()),
  async relay(_, message, isWanted) {
    if (post.fault === 'down') throw new Error('The mail server is down');
    if (!(await isWanted())) return 'withdrawn';
    if (!post.fault) post.given.push(message);
    return post.fault ?? 'sent';
  },
}));

const TABLES =
  'accounts sessions resume_keys codes applications shared_details investments documents mono_accounts attempts counters audit deleted_applications'.split(
    ' ',
  );
const ALL_ROWS = TABLES.map(
  (table) => `select '${table}: ' || to_jsonb(one)::text as line from ${table} one`,
);

const HEADERS = ['authorization', 'content-type', 'webhook-timestamp'];

/** Even a 200 is no good with nothing in it. */
const BAD_STATUSES = [200, 300, 302, 400, 404, 422, 429, 500];

/** The two sides of an ID arrive in no fixed order. */
function asJson(value: unknown) {
  return JSON.stringify(value, (key, inner) =>
    key === 'documents' && inner?.[0]?.id
      ? inner.toSorted((one, other) => (one.id < other.id ? -1 : 1))
      : inner,
  );
}

/** The database keeps a timer by the clock, which each life puts back by years. Node would end so long a wait at once. */
function allowLongWaits() {
  const start = setTimeout;
  vi.stubGlobal('setTimeout', (run, ms = 0, ...given) => start(run, Math.min(ms, 2 ** 31 - 1), ...given));
}

export function stoppedServer() {
  allowLongWaits();
  const [hook, providers] = [webhookPeer(), providerPeers()];
  const settings = async () => ({
    ...(await hook.settings()),
    ...(await providers.settings()),
    SMTP_URL: 'smtp://127.0.0.1',
    PUBLIC_URL: 'https://www.example.com',
    DATA_KEY: createHash('sha256').digest('base64'),
    UPLOAD_MB_PER_DAY: '1',
    LOG_LEVEL: 'silent',
  });
  const server = serverForTests(settings, async () => ({ DATA_DIR: await tempDir() }));
  let [told, rows]: string[][] = [[], []];

  const peers = [hook, providers.paystack, providers.mono, providers.dojah];

  /** Each in the order in which it was queued. One that fails waits for the next time. */
  async function runJobs() {
    const tried: string[] = [];
    const next = async () =>
      (await server.rows('select * from pgboss.job order by created_on, name, ctid')).find(
        ({ id }) => !tried.includes(id),
      );
    for (let job = await next(); job; job = await next()) {
      const { id, name, data, created_on: createdOn, retry_count: retryCount } = job;
      const sentBefore = post.given.length;
      tried.push(id);
      told.push(`${name} job ${asJson({ ...data, sealed: undefined })}`);
      try {
        await workers.get(name)!(server.services(), { ...job, createdOn, retryCount });
        await server.rows('delete from pgboss.job where id = $1', id);
      } catch (error) {
        await server.rows(
          `update pgboss.job set state = 'retry', retry_count = retry_count + 1 where id = $1`,
          id,
        );
        told.push(`${name} job failed: ${String(error)}`);
      }
      for (const { text, ...head } of post.given.slice(sentBefore))
        told.push(asJson(head).replace(id, 'job'), text!);
    }
  }

  function client(token?: string) {
    const api = apiClient(server.url, token);
    const recorded =
      (way: 'get' | 'post' | 'send') =>
      async (...given) => {
        vi.setSystemTime(Date.now() + 1000);
        const reply: Reply = await Reflect.apply(api[way], api, given);
        const asked = given.slice(0, 2).filter((part) => typeof part === 'string');
        told.push(
          `${asked.join(' ')}: ${reply.status} ${reply.headers.get('retry-after') ?? ''} ${asJson(reply.body)}`,
        );
        return reply;
      };
    return { ...api, get: recorded('get'), post: recorded('post'), send: recorded('send') };
  }

  return {
    runJobs,

    /** The lender's receiver, the providers and the mail server each answer badly, or well again. */
    troublePeers(dice?: Dice) {
      for (const peer of peers) peer.fault = dice?.chance(60) ? [dice.oneOf(BAD_STATUSES), {}] : undefined;
      post.fault = dice?.chance(60) ? dice.oneOf(['down', 'no_such_mailbox']) : undefined;
    },

    /** Empties it. What it gives is the server as a customer has it. */
    async begin(seed: string) {
      await server.rows(`truncate ${TABLES.join()}, pgboss.job restart identity cascade`);
      vi.spyOn(fs, 'fsyncSync').mockImplementation(() => {});
      [told, rows, post.given] = [[], [], []];
      Object.assign(draws, { seed, counts: new Map() });
      return {
        ...server,
        client,
        lender: () => client(LENDER_KEY),
        sweep: () => sweep(server.services()),
        async codesFor(email: string) {
          await runJobs();
          return post.given.flatMap(
            ({ to, text }) => (to === email && /code is (\d{6})/.exec(text!)?.[1]) || [],
          );
        },
      };
    },

    /** What it has said and sent since the last look, and the rows that have come and gone. */
    async news() {
      const now = (await server.rows(ALL_ROWS.join(' union all '))).map(({ line }) => String(line)).sort();
      const sent = peers.flatMap(({ received }) => received.splice(0));
      const lines = [
        ...told.splice(0),
        ...sent.map(
          ({ method, path, query, body, headers }) =>
            `sent ${method} ${path} ${asJson([query, body && JSON.parse(body), HEADERS.map((name) => headers[name])])}`,
        ),
        ...now.filter((row) => !rows.includes(row)),
        ...rows.filter((row) => !now.includes(row)).map((row) => `no longer ${row.slice(0, 80)}`),
      ];
      rows = now;
      return lines.join('\n');
    },
  };
}

export type StoppedServer = Awaited<ReturnType<ReturnType<typeof stoppedServer>['begin']>>;
