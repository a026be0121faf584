import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

function paths(...args: string[]) {
  const imports = ['--import', 'tsx', '--import', './test/frozen/register.js'];
  return spawnSync(process.execPath, [...imports, 'flow/cli/paths.ts', ...args], { encoding: 'utf8' });
}

test('--json gives each machine with its coverage and its paths', () => {
  const { status, stdout } = paths('--json', '--flow', 'investment');
  const [machine] = JSON.parse(stdout).machines;
  expect(status).toBe(0);
  expect(Object.keys(machine)).toEqual(['id', 'states', 'transitions', 'paths']);
  expect(machine.transitions).toEqual({
    declared: expect.any(Number),
    covered: machine.transitions.declared,
  });
  expect(machine.paths[0]).toEqual({
    id: 'investment-usual',
    steps: expect.arrayContaining([expect.stringMatching(/^The server saves the request\. All done/)]),
  });
});

test('--to gives the shortest way to a state, and how to replay it', () => {
  const { stdout } = paths('--to', 'investment.summary');
  expect(stdout).toContain('investment: 2 steps to summary');
  expect(stdout).toContain('--run investment:OPEN.arrive,CALCULATE.naira');
});

test.each([
  [['--to', 'notqualified'], 'loan.offer.notQualified'],
  [
    ['--run', 'investment-nothing'],
    'There is no path called "investment-nothing". These exist: investment-usual',
  ],
  [['--seed', '3'], '--seed goes with --random'],
  [['--random', '--walks', '0'], 'Give a whole number from 1'],
  [['--json', '--format', 'csv'], 'cannot be used with'],
])('%j is refused, with what to do instead', (args, advice) => {
  const { status, stdout, stderr } = paths(...args);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toContain(advice);
});
