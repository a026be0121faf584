import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test, type Browser } from '@playwright/test';
import { removeDir, tempDir } from '../support/data-dir.ts';
import { startServer } from '../support/server-process.ts';
import { applyThroughChaos, newTally } from './chaos-applicant.ts';
import { inventApplicant } from './chaos-answers.ts';

const SEED = Number(process.env.CHAOS_SEED ?? 1);
const AT_ONCE = 4;

async function chaosRun(browser: Browser, count: number) {
  const [server, folder] = await Promise.all([startServer({ siteDir: process.env.SITE_DIR }), tempDir()]);
  const people = Array.from({ length: count }, (_, index) => inventApplicant(SEED, index));
  const tally = newTally();
  const waiting = [...people];
  let killed: Promise<void> | undefined;

  try {
    await Promise.all(
      Array.from({ length: AT_ONCE }, async () => {
        for (let person = waiting.shift(); person; person = waiting.shift()) {
          await applyThroughChaos(browser, server, person, tally, (state) => {
            // Halfway through the run, with applications at every step.
            if (person === people[count >> 1] && state.startsWith('offer')) killed ??= server.restart();
          });
        }
      }),
    );
    await killed;
    await server.kill();
    const exported = await server.cli('applications', 'export', '--format', 'json', '--documents', folder);
    const records = JSON.parse(exported.stdout);
    console.log(`Seed ${SEED}: ${records.length} of ${count} submitted.`, tally);

    expect(killed).toBeDefined();
    expect(Object.values(tally)).not.toContain(0);
    expect(records.map(({ applicant }) => applicant.email).sort()).toEqual(
      people.map(({ email }) => email).sort(),
    );
    for (const { email, stored, files } of people) {
      const record = records.find(({ applicant }) => applicant.email === email);
      expect(record).toMatchObject(stored);
      const kept = await Promise.all(record.documents.map(({ path }) => readFile(join(folder, path))));
      expect(kept.map(String).sort()).toEqual(files.map(({ buffer }) => String(buffer)).sort());
    }
  } finally {
    await Promise.all([server.stop(), removeDir(folder)]);
  }
}

test('4 applicants on a terrible network each end with one application, as they typed it', async ({
  browser,
}) => {
  test.setTimeout(4 * 60_000);
  await chaosRun(browser, 4);
});

test('50 applicants do too', { tag: '@chaos' }, async ({ browser }) => {
  test.setTimeout(30 * 60_000);
  await chaosRun(browser, 50);
});
