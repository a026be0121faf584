/** The chart is the paths' model, so a slip in the chart itself shows only against how it behaved before. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect } from 'vitest';
import { firstDifference, type Fingerprint } from '../../flow/behaviour.ts';
import type { Flow } from '../../flow/flow.ts';
import { LISTING_FILE, parseListing } from '../../flow/listing.ts';
import { moveIds } from '../../flow/moves.ts';
import { pathTo } from '../../flow/runs.ts';
import { atCommit, lastCommitTo } from '../../tools/at-commit.ts';

/** Searches the chart as it was when the file was last committed, and takes the same runs on today's. */
function whatDiffers(flow: Flow, file: string, reach: 'near' | 'far') {
  const commit = lastCommitTo('.', file);
  return atCommit('.', commit, async (folder) => {
    writeFileSync(join(folder, 'lender.config.ts'), "export * from './test/frozen/lender.ts';");
    const [{ FLOWS }, { runsOf }] = await Promise.all(
      ['flows', 'behaviour'].map((name) => import(join(folder, `flow/${name}.ts`))),
    );
    const listing = parseListing(readFileSync(join(folder, LISTING_FILE), 'utf8'));
    const difference = firstDifference(
      flow,
      runsOf(
        FLOWS.find(({ id }) => id === flow.id),
        listing,
        reach,
      ),
    );
    if (!difference)
      return `Every run of ${commit} goes as it did, so the chart or its samples have only grown.`;
    const { end, where, expected, found } = difference;
    const moves = moveIds(pathTo(end));
    return [
      `A run, step ${moves.length}, ${end.move.id} from ${end.before!.state}: ${where} differs from ${commit}`,
      `  expected ${JSON.stringify(expected)}`,
      `  found    ${JSON.stringify(found)}`,
      `\nReplay: npm run paths -- --run ${flow.id}:${moves.join()}`,
    ].join('\n');
  });
}

export async function expectSameBehaviour(flow: Flow, reach: 'near' | 'far', fingerprint: Fingerprint) {
  const file = `test/flow/expected/${flow.id}-${reach}.txt`;
  try {
    await expect(`${String(fingerprint)}\n`).toMatchFileSnapshot(resolve(file));
  } catch (cause) {
    const why = await whatDiffers(flow, file, reach).catch(
      (error) => `The step could not be found: ${error.message}`,
    );
    throw new Error(`${why}\nIf that was meant, run: npm run approve`, { cause });
  }
}
