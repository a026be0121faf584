import { uncovered } from '../../flow/coverage.ts';
import { browserHarness } from '../paths/support/browser-harness.ts';
import { plans } from '../paths/support/plan.ts';
import { Run } from '../paths/support/run.ts';
import { expect, test } from './fixtures.ts';

// Wide enough for the side navigation.
test.use({ viewport: { width: 1280, height: 900 }, reducedMotion: 'reduce', actionTimeout: 10_000 });

for (const { script, paths, coverage } of plans()) {
  test.describe(`The ${script.flow.id} flow`, () => {
    for (const { id, moves } of paths) {
      test(`follows the path ${id}`, async ({ page }) => {
        const run = new Run(script, await browserHarness(page));
        for (const move of moves) await test.step(move, () => run.play(move));
      });
    }

    if (coverage) {
      test('has paths through every declared state and transition', () => {
        expect(uncovered(coverage)).toEqual([]);
      });
    }
  });
}
