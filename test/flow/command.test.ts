import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { whyNotASandbox } from '../../tools/qa/real/lender.ts';
import { httpPeer } from '../support/loopback.ts';

function paths(...args: string[]) {
  const imports = ['--import', 'tsx', '--import', './test/frozen/register.js'];
  return spawnSync(process.execPath, [...imports, 'scripts/paths.ts', ...args], { encoding: 'utf8' });
}

test('--json gives each machine with its coverage and its paths', () => {
  const { status, stdout } = paths('--json', '--flow', 'investment');
  const [machine] = JSON.parse(stdout).machines;
  expect(status).toBe(0);
  expect(Object.keys(machine)).toEqual(['id', 'states', 'transitions', 'paths', 'pairs']);
  expect(machine.pairs).toEqual({ covered: expect.any(Number) });
  expect(machine.transitions).toEqual({
    declared: expect.any(Number),
    covered: machine.transitions.declared,
  });
  expect(machine.paths[0]).toEqual({
    id: 'investment-usual',
    title: 'The usual way, from the first page to the last',
    steps: expect.arrayContaining([expect.stringMatching(/^The server saves the request\. All done/)]),
  });
});

test('--cover pairs plans every feasible pair', () => {
  const [{ pairs }] = JSON.parse(paths('--cover', 'pairs', '--json', '--flow', 'investment').stdout).machines;
  expect(pairs.covered).toBe(pairs.feasible);
  expect(pairs.feasible).toBeGreaterThan(100);
});

test('--to gives the shortest way to a state, and how to replay it', () => {
  const { stdout } = paths('--to', 'investment.summary');
  expect(stdout).toContain('investment: 2 steps to summary');
  expect(stdout).toContain('--run investment:OPEN.arrive,CALCULATE.naira');
});

test('--through exports only the cases that pass through a state', () => {
  const { stdout } = paths('--through', 'loan.offer.notQualified', '--format', 'gherkin');
  const [, ...scenarios] = stdout.split('Scenario: ');
  expect(scenarios).not.toEqual([]);
  for (const scenario of scenarios) expect(scenario).toContain('you do not qualify');
});

test('--changed has the earlier commit export its own cases', () => {
  const { status, stdout, stderr } = paths('--changed', '--flow', 'investment');
  expect(status, stderr).toBe(0);
  // The checkout may have changes of its own.
  expect(stdout + stderr).toMatch(/^(No case has changed|(added|changed|retired) {2}investment-)/);
});

test.each([
  [['--to', 'notqualified'], 'loan.offer.notQualified'],
  [
    ['--run', 'investment-nothing'],
    'There is no path called "investment-nothing". These exist: investment-usual',
  ],
  [['--through', 'no such words'], 'No state is called "no such words", and no case shows those words'],
  [['--changed', 'no-such-commit'], 'is not a branch, tag or commit'],
  [['--seed', '3'], '--seed goes with --random'],
  [['--random', '--walks', '0'], 'Give a whole number from 1'],
  [['--json', '--format', 'csv'], 'cannot be used with'],
  [['--server', 'sandbox.example.com'], "is not a site's address"],
])('%j is refused, with what to do instead', (args, advice) => {
  const { status, stdout, stderr } = paths(...args);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toContain(advice);
});

const site = httpPeer(({ path }) => [200, `<html lang="en" data-mode="${path.slice(1)}">`]);

test('only a site that says it is a sandbox is played against', async () => {
  expect(await whyNotASandbox(`${await site.url()}/sandbox`)).toBeUndefined();
  for (const mode of ['live', ''])
    expect(await whyNotASandbox(`${await site.url()}/${mode}`)).toContain('taken to be live');
  expect(site.received.map(({ method }) => method)).toEqual(['GET', 'GET', 'GET']);
});
