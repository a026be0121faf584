// @vitest-environment jsdom
import '../support/dom.ts';
import { describe, expect, test } from 'vitest';
import { coverageOf, uncovered, type Trace } from '../../flow/coverage.ts';
import { inJsdom } from './support/jsdom-stage.tsx';
import { plans, playPath } from './support/plan.ts';
import { scriptFaults } from './support/script.ts';

for (const { script, paths, isComplete } of plans()) {
  describe(`The ${script.flow.id} flow`, () => {
    const traces: Trace[] = [];

    test('has a driver for each event, a screen for each state and an endpoint for each call', () => {
      expect(scriptFaults(script)).toEqual([]);
    });

    for (const { id, moves } of paths) {
      test(`follows the path ${id}`, { timeout: 120_000 }, async () => {
        traces.push(...(await inJsdom((stage) => playPath(script, stage, moves))));
      });
    }

    test.runIf(isComplete)('has been through every declared state and transition', () => {
      expect(uncovered(coverageOf(script.flow.chart, traces))).toEqual([]);
    });
  });
}
