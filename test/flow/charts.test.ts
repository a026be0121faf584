import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { StateMachine } from 'xstate';
import { caseOf } from '../../flow/cases.ts';
import { faultsOf } from '../../flow/faults.ts';
import { FLOWS } from '../../flow/flows.ts';
import { FORMATS } from '../../flow/formats.ts';
import { generate, listing, LISTING_FILE } from '../../flow/listing.ts';
import { withFileMoves } from '../../flow/samples/files.ts';
import { happyPath, moveIds } from '../../flow/turn.ts';

const all = FLOWS.map(generate);
const cases = all.flatMap(({ flow, paths }) => paths.map((path) => caseOf(flow, path)));

test('Every chart in machines/ is a flow', () => {
  const modules = Object.values(import.meta.glob<object>('../../machines/**/*.ts', { eager: true }));
  const charts = modules
    .flatMap((module) => Object.values(module))
    .filter((value) => value instanceof StateMachine);
  expect(FLOWS.map(({ id }) => id).toSorted()).toEqual(charts.map(({ id }) => id).toSorted());
});

test.each(all)('The $flow.id chart is described, covered and free of dead ends', ({ flow, paths }) => {
  expect(faultsOf(flow, paths)).toEqual([]);
});

test('The committed listing is up to date', () => {
  expect(readFileSync(LISTING_FILE, 'utf8'), 'test/paths/listing.txt is stale. Run: npm run generate').toBe(
    listing(all),
  );
});

test('The CSV export has a row for each step, with its test data and expected results', () => {
  const rows = parse(FORMATS.csv(cases).join('\n'), { columns: true });
  expect(rows).toHaveLength(cases.flatMap(({ steps }) => steps).length);
  expect(rows[1]).toEqual({
    Path: 'loan-usual',
    Step: '2',
    Action: 'Fill in the start form',
    'Test data': expect.stringContaining('bvn: 22255501420\ndob: 1990-05-01'),
    'Expected result': expect.stringContaining('The address is #/loan-application/start-application'),
  });
});

test('Each export keeps awkward text as text', () => {
  const step = { action: '=SUM(A1)', data: [['name', 'a|"b"']], expected: ['One', 'Two'] };
  const awkward = [{ flow: 'gate', id: 'gate-1', steps: [step] }];
  expect(FORMATS.csv(awkward).at(-1)).toBe(`"gate-1","1","'=SUM(A1)","name: a|""b""","One\nTwo"`);
  expect(FORMATS.markdown(awkward).at(-1)).toBe('| 1 | =SUM(A1) | name: a\\|"b" | One<br>Two |');
  expect(FORMATS.gherkin(awkward).slice(-6)).toEqual([
    '  Scenario: gate-1',
    '    Given a new browser tab',
    '    When =SUM(A1)',
    '      | name | a\\|"b" |',
    '    Then One',
    '    And Two',
  ]);
});

test('A replay that goes straight to saving a form picks its file on the way', () => {
  const [flow] = FLOWS;
  const usual = moveIds(happyPath(flow));
  const direct = usual.filter((id) => !/^(PICK_FILE|prepareFile)/.test(id));
  expect(direct.length).toBeLessThan(usual.length);
  expect(withFileMoves(flow, direct)).toEqual(usual);
  expect(withFileMoves(flow, usual)).toEqual(usual);
});
