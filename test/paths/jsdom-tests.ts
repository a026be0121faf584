import '../support/dom.ts';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { inJsdom } from '../../tools/qa/player/jsdom-tab.tsx';
import { plans } from '../../tools/qa/player/plan.ts';
import { Run } from '../../tools/qa/player/run.ts';
import { scriptFaults } from '../../tools/qa/player/script.ts';
import { playWithTrace } from '../../tools/qa/player/trace.ts';
import { lenderFor, type Lender } from '../../tools/qa/real/lender.ts';
import { onServer } from '../../tools/qa/real/on-server.ts';
import { ArrangingProxy } from '../../tools/qa/real/proxy.ts';
import { ARRANGEMENTS } from './real/arrangements.ts';
import { SCRIPTS } from './scripts.ts';

const { PATHS_SERVER } = process.env;

/** Vitest gives each file one core, so two files take every other path. */
export function testPaths(half: 0 | 1) {
  let lender: Lender | undefined;
  if (PATHS_SERVER) beforeAll(async () => void (lender = await lenderFor(process.env)));
  afterAll(() => lender?.stop());

  for (const { script, paths, checkControls } of plans(SCRIPTS)) {
    describe(`The ${script.flow.id} flow`, () => {
      test('has a driver for each event, a screen for each state and an endpoint for each call', () => {
        expect(scriptFaults(script)).toEqual([]);
      });

      for (const [index, path] of paths.entries()) {
        if (index % 2 !== half) continue;
        const name = `follows the path ${path.id} (${index + 1} of ${paths.length})`;
        test(name, { timeout: 120_000 }, async ({ task }) => {
          const extras = { path, checkControls: await checkControls() };
          const proxy = lender && new ArrangingProxy(lender, ARRANGEMENTS);
          task.meta.outcomes = proxy?.sources;
          await inJsdom((tab) =>
            playWithTrace(
              new Run(script, tab, { ...extras, ...(proxy && onServer(proxy, tab, path)) }),
              path,
            ),
          );
        });
      }
    });
  }
}
