import { chromiumTab } from '../../tools/qa/player/chromium-tab.ts';
import { plans } from '../../tools/qa/player/plan.ts';
import { Run } from '../../tools/qa/player/run.ts';
import { onServer } from '../../tools/qa/real/on-server.ts';
import { ArrangingProxy } from '../../tools/qa/real/proxy.ts';
import { ARRANGEMENTS } from '../paths/real/arrangements.ts';
import { SCRIPTS } from '../paths/scripts.ts';
import { test } from './paths-fixtures.ts';

const { PATHS_SERVER } = process.env;

for (const { script, paths, checkControls } of plans(SCRIPTS)) {
  for (const path of paths) {
    test(`${path.id}: ${path.title}`, async ({ page, lender }, { annotations }) => {
      test.slow(Boolean(PATHS_SERVER));
      const [proxy, tab] = [new ArrangingProxy(lender, ARRANGEMENTS), await chromiumTab(page)];
      const run = new Run(script, tab, {
        path,
        checkControls: await checkControls(),
        ...(PATHS_SERVER && onServer(proxy, tab, path)),
      });
      try {
        for (const move of path.moves) await test.step(move, () => run.play(move));
      } finally {
        annotations.push({ type: 'replay', description: run.replay() });
        annotations.push({ type: 'outcomes', description: JSON.stringify(proxy.sources) });
      }
    });
  }
}
