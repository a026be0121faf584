/** The real server inside the test's own process: on PGlite, or on PostgreSQL with `--mode postgres`. */
import { eq } from 'drizzle-orm';
import { afterAll, beforeAll, expect, vi } from 'vitest';
import { applications } from '../../server/db/schema.ts';
import { HANDLERS } from '../../server/handlers.ts';
import { findApplications } from '../../server/handover/applications.ts';
import { serve, type RunningServer } from '../../server/serve.ts';
import { readSettings } from '../../server/settings.ts';
import {
  apiClient,
  newApplicant,
  succeeds,
  tokenIn,
  visitorAt,
  type Applicant,
  type Fields,
  type Reply,
} from './applicant.ts';
import { newDataDir, removeDir, tempDir } from '../../tools/test-server/data-dir.ts';
import { codeFor, mailbox, mailTo } from '../../tools/test-server/mail.ts';
import { newDatabase } from './postgres.ts';
import type { Env } from '../../tools/test-server/server-process.ts';
import { waitFor } from '../../tools/test-server/wait.ts';
import { MONO_WEBHOOK_SECRET } from './providers.ts';

export const LENDER_KEY = 'k'.repeat(32);

/** Sample applicants all give one phone number, bank account and file. flags.test.ts tests the flags that this raises. */
export const apartFromSamples = <Found extends { flags: string[] }>(record: Found) => ({
  ...record,
  flags: record.flags.filter((flag) => !/^shared_(account|phone|document)$/.test(flag)),
});

/** Settings for an empty database of the kind under test. */
export async function emptyStorage() {
  const cluster = process.env.TEST_POSTGRES_URL;
  return cluster
    ? { DATA_DIR: await tempDir(), DATABASE_URL: await newDatabase(cluster) }
    : { DATA_DIR: await newDataDir() };
}

/** One server for the tests of the enclosing file or `describe`. */
export function serverForTests(settings: () => Env | Promise<Env> = () => ({}), storage = emptyStorage) {
  let running: RunningServer;
  let env: Env & { DATA_DIR: string };

  beforeAll(async () => {
    // Mail is shown in the terminal.
    vi.spyOn(console, 'log').mockImplementation(() => undefined);
    env = {
      PORT: '0',
      LOG_LEVEL: 'error',
      LENDER_API_KEY: LENDER_KEY,
      ACCOUNT_CALLS_PER_MINUTE: '100000',
      ...(await settings()),
      ...(await storage()),
    };
    running = await serve(readSettings(env));
  });
  afterAll(async () => {
    await running.stop();
    await removeDir(env.DATA_DIR);
  });

  const url = () => running.url;
  const rows = async (text: string, ...values: unknown[]) =>
    (await running.services.db.executeSql(text, values)).rows as Reply['body'][];

  const server = {
    ...visitorAt(url),
    url,
    rows,
    services: () => running.services,
    client: (token?: string) => apiClient(url, token),
    applicant: (through?: Parameters<typeof newApplicant>[1], details?: Fields) =>
      newApplicant(url, through, details),
    lender: () => apiClient(url, LENDER_KEY),
    /** Opens a documents link. */
    needsAt: (link: string) => apiClient(url, tokenIn(link)).get('/application/documents'),
    tellMono: (event: string, data: object, secret = MONO_WEBHOOK_SECRET) =>
      apiClient(url).send('POST', '/webhooks/mono', JSON.stringify({ event: `mono.events.${event}`, data }), {
        'mono-webhook-secret': secret,
      }),
    /** Submits a finished draft, and adds what its applicant and the lender can then do. */
    submitted: async (finished?: Applicant) => {
      const applicant = finished ?? (await newApplicant(url, 'account'));
      const { reference, documents_url } = await succeeds(applicant.submit());
      const [link, lender] = [apiClient(url, tokenIn(documents_url)), apiClient(url, LENDER_KEY)];
      return {
        ...applicant,
        reference,
        link,
        needs: () => link.get('/application/documents'),
        add: (file: File | undefined, kind = 'bank_statement') =>
          link.upload('/application/documents', { kind, file }),
        set: (stage: string, more: Fields = {}) =>
          lender.post(`/lender/applications/${reference}/stage`, { stage, ...more }),
        record: async () => (await succeeds(lender.get(`/lender/applications/${reference}`))).data,
      };
    },
    recordOf: async ({ loan_id }: Pick<Applicant, 'loan_id'>) =>
      apartFromSamples((await findApplications(running.services, eq(applications.id, loan_id), 1))[0]!),
    accountOf: async ({ email }: { email: string }) =>
      (await rows('select * from accounts where email = $1', email))[0],
    fileNames: async (loanId: string) =>
      (await rows('select name from documents where application_id = $1 order by name', loanId)).map(
        ({ name }) => name,
      ),
    codeFor: (email: string, notThisOne?: string) => codeFor(env.DATA_DIR, email, notThisOne),
    mailTo: (email: string, subject?: RegExp) => mailTo(env.DATA_DIR, email, subject),
    jobsDone: () =>
      waitFor('the queue to empty', async () => {
        const jobs = await rows('select name from pgboss.job');
        // A job whose worker looked just before it was committed would wait for the next poll.
        for (const { name } of jobs) running.services.queue.added.emit(name);
        return jobs.length === 0;
      }),
    /** Waits until that many jobs of the queue meet the condition, and gives the first. */
    jobsWhere: (name: string, condition: string, count = 1) =>
      waitFor(`${name} jobs with ${condition}`, async () => {
        const jobs = await rows(`select * from pgboss.job where name = $1 and ${condition}`, name);
        return jobs.length === count && jobs[0];
      }),
    retryNow: async (...names: string[]) => {
      await rows('update pgboss.job set start_after = now()');
      for (const name of names) running.services.queue.added.emit(name);
    },
    /** All the mail that the calls so far have caused, or that with such a subject. */
    async allMailTo(email: string, subject = /^/) {
      await server.jobsDone();
      return (await mailbox(env.DATA_DIR, email)).filter((mail) => subject.test(mail.subject));
    },
    /** Verifies the email in the applicant's own session, and carries on with the new token. */
    async setPin({ api, person }: Applicant, pin = '2468', more: Fields = {}) {
      const otp = await server.codeFor(person.email);
      api.token = (await succeeds(api.post('/verifyEmail', { ...person, otp, pin, ...more }))).access_token;
      return otp;
    },
    /** Moves a moment in the database into the past. */
    age: (table: string, column: string, interval: string, where: string, ...values: unknown[]) =>
      rows(`update ${table} set ${column} = ${column} - interval '${interval}' where ${where}`, ...values),
  };
  return server;
}

/** `more` is what the message must match, or other parts of the reply. */
export function expectRefusal(reply: Reply, status: number, error_code: string, more: object = {}) {
  expect({ http: reply.status, ...reply.body }).toMatchObject({
    http: status,
    status: 'error',
    message: expect.stringMatching(/\w/),
    error_code,
    ...(more instanceof RegExp ? { message: expect.stringMatching(more) } : more),
  });
}

export const expectInvalid = (reply: Reply, errors: object) =>
  expectRefusal(reply, 422, 'invalid', { errors });

/** Of an operator's command. */
export const expectFailure = (ended: object, cause: RegExp) =>
  expect(ended).toMatchObject({ code: 1, stderr: expect.stringMatching(cause) });

export const statusesOf = (replies: Reply[]) => replies.map(({ status }) => status).sort((a, b) => a - b);

export const OF_EMAIL = 'account_id in (select id from accounts where email = $1)';

export const inParallel = <Result>(count: number, call: (index: number) => Promise<Result>) =>
  Promise.all(Array.from({ length: count }, (_, index) => call(index)));

/** Every call, with how the server answers it. */
export const CALLS = HANDLERS.map(({ call, ...handler }) => ({ ...handler, ...call }));

/** A call's entry among the paths of the OpenAPI document. */
export const documented = (paths, { method, path }) =>
  paths[path.replace(/:(\w+)/g, '{$1}')][method.toLowerCase()];

/** The names of all that it takes, in its address or its body. */
export function inputsOf(paths, call): string[] {
  const { requestBody, parameters = [] } = documented(paths, call);
  const [body] = Object.values<Reply['body']>(requestBody?.content ?? {});
  return [...parameters.map(({ name }) => name), ...Object.keys(body?.schema.properties ?? {})];
}
