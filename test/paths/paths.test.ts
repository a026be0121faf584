// @vitest-environment jsdom
import '../support/dom.ts';
import { describe, expect, test } from 'vitest';
import { uncovered } from '../../flow/coverage.ts';
import { inJsdom } from './support/jsdom-harness.tsx';
import { plans } from './support/plan.ts';
import { Run } from './support/run.ts';
import { scriptFaults } from './support/script.ts';
import { playWithTrace } from './support/trace.ts';

for (const { script, paths, coverage } of plans()) {
  describe(`The ${script.flow.id} flow`, () => {
    test('has a driver for each event, a screen for each state and an endpoint for each call', () => {
      expect(scriptFaults(script)).toEqual([]);
    });

    for (const { id, moves } of paths) {
      test(`follows the path ${id}`, { timeout: 120_000 }, async () => {
        await inJsdom((harness) => playWithTrace(new Run(script, harness), id, moves));
      });
    }

    test.runIf(coverage)('has paths through every declared state and transition', () => {
      expect(uncovered(coverage!)).toEqual([]);
    });
  });
}
