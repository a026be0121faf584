import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { StateMachine } from 'xstate';
import { startFields } from '../../domain/loan/start.ts';
import { STEPS } from '../../domain/loan/steps.ts';
import { Fingerprint, runsOf } from '../../flow/behaviour.ts';
import { faultsOf } from '../../flow/faults.ts';
import { FLOWS } from '../../flow/flows.ts';
import { LISTING_FILE, readListing } from '../../flow/listing.ts';
import { generatePaths } from '../../flow/paths.ts';
import { listingText } from '../../flow/report.ts';
import { changedFrom, passingThrough } from '../../tools/qa/cli/selection.ts';
import { casesOf } from '../../tools/qa/manual/cases.ts';
import { FORMATS } from '../../tools/qa/manual/formats.ts';
import { SCRIPTS } from '../paths/scripts.ts';
import { expectSameBehaviour } from './same-behaviour.ts';

const listing = readListing();
const all = FLOWS.map((flow) => ({ flow, paths: generatePaths(flow, listing) }));
const cases = await casesOf(SCRIPTS, all, 'https://sandbox.example.com');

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

test.each(FLOWS)(
  'Near the listed paths, the $id chart behaves as approved',
  { timeout: 120_000 },
  async (flow) => {
    const fingerprint = new Fingerprint();
    for (const end of runsOf(flow, listing, 'near')) fingerprint.add(end);
    await expectSameBehaviour(flow, 'near', fingerprint);
  },
);

test('The committed listing is up to date', () => {
  expect(readFileSync(LISTING_FILE, 'utf8'), 'test/paths/listing.txt is stale. Run: npm run generate').toBe(
    listingText(all, listing),
  );
});

test('The CSV export has a row for each step, with its test data and expected results', () => {
  const rows = parse(FORMATS.csv(cases).join('\n'), { columns: true });
  expect(rows).toHaveLength(cases.flatMap(({ steps }) => steps).length);
  expect(Object.keys(rows[1]).slice(0, 5)).toEqual([
    'Path',
    'Step',
    'Action',
    'Test data',
    'Expected result',
  ]);
  expect(rows[1]).toMatchObject({
    Path: 'loan-usual',
    Step: '2',
    Action: 'Set these boxes, then tap “CONTINUE”',
    'Test data': expect.stringContaining('Bank Verification Number: 22255501420\nDate of birth / Day: 01'),
    'Expected result': expect.stringContaining(
      'The address is https://sandbox.example.com/#/loan-application/personal-information?code=662E41',
    ),
    Title: 'The usual way, from the first page to the last',
    Priority: 'High',
    Preconditions: expect.stringContaining('A PDF called id.pdf'),
  });
});

test('No case speaks in wire names, and none asks a person to do what the server does', () => {
  const steps = cases.flatMap((one) => one.steps);
  expect(steps.flatMap(({ data }) => data.map(([label]) => label)).join()).not.toContain('_');
  expect(
    steps
      .map(({ action }) => action)
      .filter(
        (action) => !/^(Open|Tap|Set|Under|Beside|Drag|Press|Wait|Leave|Go to|In another tab,) /.test(action),
      ),
  ).toEqual([]);
  expect(steps.flatMap(({ arranged }) => arranged)).toContain('The network is down');
});

test('Each export keeps awkward text as text', () => {
  const step = {
    action: '=SUM(A1)',
    data: [['name', 'a|"b"']],
    arranged: ['Rain'],
    expected: ['One', 'Two'],
  };
  const about = { title: '+1', priority: 'Low', tags: ['gate'], preconditions: ['A gate'] };
  const awkward = [{ flow: 'gate', id: 'gate-1', ...about, steps: [step] }];
  expect(FORMATS.csv(awkward).at(-1)).toBe(
    `"gate-1","1","'=SUM(A1)","name: a|""b""","One\nTwo","Rain","'+1","gate","Low","gate","A gate"`,
  );
  expect(FORMATS.markdown(awkward).at(-1)).toBe('| 1 | =SUM(A1) | name: a\\|"b" | One<br>Two | Rain |');
  expect(FORMATS.gherkin(awkward).slice(-9)).toEqual([
    '  @gate @priority-low',
    '  Scenario: gate-1',
    '    +1',
    '    Given A gate',
    '    Given Rain',
    '    When =SUM(A1)',
    '      | name | a\\|"b" |',
    '    Then One',
    '    And Two',
  ]);
});

test('A step that empties a box asks for that alone', () => {
  const emptying = cases.flatMap(({ steps }) => steps).filter(({ data }) => data[0]?.[1] === '(empty)');
  const repeating = emptying.filter(({ data }) => data.slice(1).some(([label]) => label === data[0]![0]));
  expect(emptying).not.toEqual([]);
  expect(repeating).toEqual([]);
});

test('Against an earlier export, a case is added, changed or retired by its steps, and not by its title', () => {
  const [added, reworded, retitled, ...rest] = cases;
  const earlier = [
    { ...reworded, steps: reworded.steps.with(0, { ...reworded.steps[0], expected: ['An older heading'] }) },
    { ...retitled, title: 'An older title' },
    { ...added, id: 'loan-gone-1' },
    ...rest,
  ];
  const changes = changedFrom(FORMATS.csv(earlier).join('\n'), cases);
  expect(changes.map(({ id, tags }) => [tags[0], id])).toEqual([
    ['added', added.id],
    ['changed', reworded.id],
    ['retired', 'loan-gone-1'],
  ]);
});

test('Some case expects each hint of the forms, so rewording one changes a case', () => {
  const expected = cases.flatMap(({ steps }) => steps.flatMap((step) => step.expected)).join('\n');
  const fields = [startFields, ...STEPS.flatMap((step) => step.fields ?? [])].flatMap(Object.values);
  const hints = fields.flatMap(({ hint }) => hint ?? []);
  expect(hints).toContain('As your bank has it.');
  expect(hints.filter((hint) => !expected.includes(hint))).toEqual([]);
});

test('The cases that show some words are found however the words are typed, and are those of their state', async () => {
  const ids = await passingThrough('offer.notQualified', SCRIPTS, all);
  expect(ids).not.toContain('loan-usual');
  expect(await passingThrough(' “You do NOT  qualify” ', SCRIPTS, all)).toEqual(ids);
  expect(await passingThrough('offer', SCRIPTS, all)).toEqual(expect.arrayContaining([...ids, 'loan-usual']));
});
