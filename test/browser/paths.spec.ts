import { coverageOf, uncovered, type Trace } from '../../flow/coverage.ts';
import { browserStage } from '../paths/support/browser-stage.ts';
import { plans } from '../paths/support/plan.ts';
import { Run } from '../paths/support/run.ts';
import { expect, test } from './fixtures.ts';

// Wide enough for the side navigation.
test.use({ viewport: { width: 1280, height: 900 }, reducedMotion: 'reduce', actionTimeout: 10_000 });

for (const { script, paths, isComplete } of plans()) {
  test.describe(`The ${script.flow.id} flow`, () => {
    // In order and in one worker, so that the last test can add up what the others took.
    test.describe.configure({ mode: 'default' });
    const traces: Trace[] = [];

    for (const { id, moves } of paths) {
      test(`follows the path ${id}`, async ({ page }) => {
        const run = new Run(script, await browserStage(page));
        for (const move of moves) await test.step(move, () => run.play(move));
        traces.push(...run.traces);
      });
    }

    if (isComplete) {
      test('has been through every declared state and transition', () => {
        expect(uncovered(coverageOf(script.flow.chart, traces))).toEqual([]);
      });
    }
  });
}
