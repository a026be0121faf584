// @vitest-environment jsdom
import '../support/dom.ts';
import { test } from 'vitest';
import { SCRIPTS } from './scripts.ts';
import { inJsdom } from '../../tools/qa/player/jsdom-tab.tsx';
import { walkAtRandom } from '../../tools/qa/player/random.ts';
import { Run } from '../../tools/qa/player/run.ts';
import { scriptFor } from '../../tools/qa/player/script.ts';

const { PATHS_SEED = '1', PATHS_WALKS = '2', PATHS_FLOWS } = process.env;
const WALK_MS = 30_000;
/** Shrinking meets a failure many times, and waits for the page each time. */
const SHRINKING_MS = 600_000;

for (const script of SCRIPTS.filter(({ flow }) => PATHS_FLOWS?.split(',').includes(flow.id) ?? true)) {
  test(
    `The ${script.flow.id} flow follows its chart on random walks, with reloads, Back and Forward`,
    { timeout: SHRINKING_MS + Number(PATHS_WALKS) * WALK_MS },
    () => walkAtRandom(script, inJsdom, { seed: Number(PATHS_SEED), walks: Number(PATHS_WALKS) }),
  );
}

test('Back while the documents load keeps the link’s token for a reload', () =>
  inJsdom(async (tab) => {
    const run = new Run(scriptFor(SCRIPTS, 'loan'), tab);
    for (const move of ['OPEN.verify', 'OPEN.documents', 'back', 'reload']) await run.play(move);
  }));

test('Back during a save stays on its page for someone who came by a link, and has no session', () =>
  inJsdom(async (tab) => {
    const run = new Run(scriptFor(SCRIPTS, 'loan'), tab);
    const moves = `OPEN.link fetchDetails.unsupported PICK_FILE.document SAVE_PERSONAL.early prepareFile.ready
      savePersonal.saved PICK_FILE.document prepareFile.ready SAVE_EMPLOYMENT.filled back after.slowUpload`;
    for (const move of moves.split(/\s+/)) await run.play(move);
  }));
