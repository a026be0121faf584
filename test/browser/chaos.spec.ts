import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test, type Browser } from '@playwright/test';
import { removeDir, tempDir } from '../../tools/test-server/data-dir.ts';
import { startServer, type ServerProcess } from '../../tools/test-server/server-process.ts';
import { expectSameAsRecord } from '../../tools/qa/real/same-as-record.ts';
import { apiClient, succeeds } from '../support/applicant.ts';
import { liveThroughChaos, NEEDLESS_DIALOG } from './chaos/journeys.ts';
import { invent, recordsOf } from './chaos/people.ts';
import { newTally } from './chaos/visit.ts';

const SEED = Number(process.env.CHAOS_SEED ?? 1);
/** With more, pages on a busy machine load so slowly that people give up on them for ever. */
const AT_ONCE = 4;
const LENDER_API_KEY = 'a-key-for-the-chaos-run-and-for-nothing-else';

/** What the lender's export holds, with the contents of each record's documents. */
async function exported(server: ServerProcess, kind: string) {
  const folder = await tempDir();
  const records = JSON.parse(
    (await server.cli(kind, 'export', '--format', 'json', '--documents', folder)).stdout,
  );
  for (const record of records) {
    const files: string[] = await Promise.all(
      record.documents.map(({ path }) => readFile(join(folder, path), 'utf8')),
    );
    record.files = files.sort();
  }
  await removeDir(folder);
  return records;
}

async function chaosRun(browser: Browser, count: number) {
  const server = await startServer({ siteDir: process.env.SITE_DIR, env: { LENDER_API_KEY } });
  const people = Array.from({ length: count }, (_, index) => invent(SEED, index));
  const [tally, waiting, stories] = [
    newTally(),
    [...people],
    new Map<object, Awaited<ReturnType<typeof liveThroughChaos>> | Error>(),
  ];
  let killed: Promise<void> | undefined;

  try {
    await Promise.all(
      Array.from({ length: AT_ONCE }, async () => {
        for (let person = waiting.shift(); person; person = waiting.shift()) {
          // Outside a step, Playwright searches all that the test has done at each call, and slows to a halt.
          const story = test.step(person.lastname, () =>
            liveThroughChaos(browser, server, person, tally, (state) => {
              // Halfway through the run, with applications at every step.
              if (person === people[count >> 1] && state.startsWith('offer')) killed ??= server.restart();
            }),
          );
          stories.set(person, await story.catch((error: Error) => error));
        }
      }),
    );
    await killed;
    const { data: records } = await succeeds(
      apiClient(server.url, LENDER_API_KEY).get('/lender/applications?limit=100'),
    );
    await server.kill();
    const [applications, investments] = [
      await exported(server, 'applications'),
      await exported(server, 'investments'),
    ];

    const faults = people.flatMap((person) => {
      const outcome = stories.get(person)!;
      if (outcome instanceof Error) return `${person.lastname}: ${outcome.message}`;
      const { story, rows, word } = outcome;
      const isTheirs = (record) => (record.applicant ?? record.investor).lastname === person.lastname;
      try {
        expect(applications.filter(isTheirs)).toMatchObject([recordsOf({ ...person, word }).applications]);
        expectSameAsRecord(rows, records.find(isTheirs));
        expect(investments.filter(isTheirs)).toMatchObject(
          person.invests ? [recordsOf(person).investments] : [],
        );
        expect(story).not.toContain(NEEDLESS_DIALOG);
        return [];
      } catch (error) {
        return `${person.lastname}: ${story.join(' > ')}\n${(error as Error).message}`;
      }
    });
    console.log(
      `Seed ${SEED}: ${count - faults.length} of ${count} have one record, equal to their screen.`,
      tally,
    );
    expect(faults.length, faults.join('\n\n')).toBe(0);
    expect(killed).toBeDefined();
    return tally;
  } finally {
    await server.stop();
  }
}

test('2 people on a terrible network each end with one application, which holds their last word', async ({
  browser,
}) => {
  test.setTimeout(6 * 60_000);
  expect((await chaosRun(browser, 2)).lostReplies).toBeGreaterThan(0);
});

test('50 people do too', { tag: '@chaos' }, async ({ browser }) => {
  test.setTimeout(60 * 60_000);
  const tally = await chaosRun(browser, Number(process.env.CHAOS_PEOPLE ?? 50));
  expect(Object.values(tally)).not.toContain(0);
});
