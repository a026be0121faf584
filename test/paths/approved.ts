/** Holds a generated run to how it went when it was last approved. Each step is kept as three letters of a digest. */
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { atCommit, lastCommitTo } from '../../tools/at-commit.ts';
import type { Step } from '../../tools/qa/visits/record.ts';

const { RECORD_IN } = process.env;

const digestOf = ({ did, record }: Step) =>
  createHash('md5').update(`${did}\n${record}`).digest('base64url').slice(0, 3);

/** Makes the same run on the project as it was when the digests were last committed. */
function approvedSteps(file: string, pattern: string): Promise<Step[]> {
  const digests = join(dirname(file), '__snapshots__', `${basename(file)}.snap`);
  return atCommit('.', lastCommitTo('.', digests), (cwd) => {
    const env = { PATH: process.env.PATH, RECORD_IN: cwd };
    spawnSync(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', file, '-t', pattern], { cwd, env });
    return JSON.parse(readFileSync(join(cwd, `${pattern}.json`), 'utf8'));
  });
}

const linesOf = (step?: Step) => (step ? [step.did, ...step.record.split('\n')] : []);

/** From the first line that differs. A long one is shown from just before it parts from the other. */
function parting(lines: string[], others: string[]) {
  const from = [...lines, ''].findIndex((line, at) => line !== others[at]);
  const [line = 'nothing more', ...next] = lines.slice(from);
  const place = [...line.split(''), ''].findIndex((letter, at) => letter !== others[from]?.[at]);
  const first =
    place < 120 ? line.slice(0, 240) : `${line.slice(0, 40)}…${line.slice(place - 80, place + 120)}`;
  return [first, ...next.slice(0, 2).map((one) => one.slice(0, 120))].join('\n           ');
}

/** It takes a quarter of a minute, and one change can alter every run, so only the first is explained. */
let isExplained = Boolean(RECORD_IN);

async function whatDiffers(file: string, pattern: string, step: Step | undefined, at: number) {
  if (isExplained) return 'Replay it to see what differs.';
  isExplained = true;
  const [expected, found] = [linesOf((await approvedSteps(file, pattern))[at]), linesOf(step)];
  return `  expected ${parting(expected, found)}\n  found    ${parting(found, expected)}`;
}

/** `run` puts each step in the list as it goes, so that one which fails has them too. */
export function testAsApproved(name: string, run: (steps: Step[]) => Promise<void>) {
  const pattern = `${name} behaves`;
  test(`The ${pattern} as approved`, { timeout: 120_000 }, async ({ task }) => {
    const [file, steps] = [relative('.', task.file.filepath), [] as Step[]];
    function failure(at: number, why: string) {
      const story = steps.slice(0, at + 1).map(({ did }) => did);
      return new Error(
        `The ${name}, step ${at + 1}: ${story.join(' > ')}\n${why}\n\nReplay: npx vitest run ${file} -t "${pattern}"`,
      );
    }
    await run(steps).catch((error: Error) => {
      throw failure(steps.length - 1, error.stack!);
    });
    if (RECORD_IN) writeFileSync(join(RECORD_IN, `${pattern}.json`), JSON.stringify(steps));
    const digests = steps.map(digestOf);
    try {
      expect(digests.join(' ')).toMatchSnapshot();
    } catch (error) {
      const approved = String(Object(error).expected).replaceAll('"', '').split(' ');
      const at = [...digests, ''].findIndex((digest, place) => digest !== approved[place]);
      const why = await whatDiffers(file, pattern, steps[at], at).catch(
        ({ message }) => `It could not be compared: ${message}`,
      );
      throw failure(at, `${why}\nIf that was meant, run: npm run approve`);
    }
  });
}
