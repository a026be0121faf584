import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { createMachine } from 'xstate';
import { readChart } from '../../flow/chart.ts';
import { readFunnel } from '../../tools/explorer/build/funnel.ts';
import { machineJson } from '../../tools/explorer/model/machine-json.ts';
import { FLOWS } from '../../flow/flows.ts';
import { removeDir, tempDir } from '../../tools/test-server/data-dir.ts';

it.each(FLOWS)('XState reads the same states and transitions from $id.machine.json', ({ machine, chart }) => {
  expect(readChart(createMachine(JSON.parse(machineJson(machine))))).toEqual(chart);
});

const folder = await tempDir();
afterAll(() => removeDir(folder));

function funnelIn(content: string | Buffer) {
  writeFileSync(join(folder, 'funnel.json'), content);
  return readFunnel(join(folder, 'funnel.json'));
}

const FUNNEL = [{ code: 'Ọ1', steps: [{ step: 'personal', reached: 3, left: 1 }] }];
const text = JSON.stringify(FUNNEL, null, 2);

it('reads a funnel however a shell saved it', () => {
  for (const saved of [
    text,
    `\uFEFF${text.replaceAll('\n', '\r\n')}`,
    Buffer.from(`\uFEFF${text}`, 'utf16le'),
  ])
    expect(funnelIn(saved)).toEqual(FUNNEL);
});

it.each([
  ['', 'it is not JSON'],
  ['No code\n  STEP  REACHED', 'it is not JSON'],
  ['{"name":"loan-wizard"}', 'it is not a list of referral codes'],
  ['[{"reference":"LN-1","code":null}]', '0.steps is missing or wrong'],
  [text.replace('"left": 1', '"left": 4'), 'More left this step than reached it'],
])('refuses %j as a funnel, and says why', (content, cause) => {
  expect(() => funnelIn(content)).toThrow(new RegExp(`is not a funnel: .*${cause}.*funnel --json`));
});
