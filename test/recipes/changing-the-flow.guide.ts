/** Follows the guide's own examples, one after another, in a copy of the project. */
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { removeDir, ROOT, tempDir } from '../../tools/test-server/data-dir.ts';

const GUIDE = readFileSync(join(ROOT, 'docs/changing-the-flow.md'), 'utf8');
const NOT_SOURCE = /^(node_modules|dist|data|test-results|\.git|\.env)$/;

const project = await tempDir();
afterAll(() => removeDir(project));
// With their own times, or the scripts would take the packages for stale and install them again.
for (const name of readdirSync(ROOT).filter((entry) => !NOT_SOURCE.test(entry)))
  cpSync(join(ROOT, name), join(project, name), { recursive: true, preserveTimestamps: true });
symlinkSync(join(ROOT, 'node_modules'), join(project, 'node_modules'), 'junction');

const read = (file: string) =>
  existsSync(join(project, file)) ? readFileSync(join(project, file), 'utf8') : '';

function applyHunk(file: string, hunk: string) {
  const [before, after] = [/^[ -]/, /^[ +]/].map((side) =>
    hunk
      .split('\n')
      .flatMap((line) => (side.test(line) ? `${line.slice(1)}\n` : []))
      .join(''),
  );
  if (before) expect(read(file).split(before), `${file} must have this once:\n${before}`).toHaveLength(2);
  writeFileSync(
    join(project, file),
    read(file).replace(before!, () => after!),
  );
}

/** Gives the files that the recipe changes. */
function follow(heading: string) {
  const recipe = GUIDE.split(/^## /m).find((section) => section.startsWith(`${heading}\n`))!;
  const changes = [...recipe.matchAll(/^--- (\S+)\n([^]*?)(?=^--- |^```)/gm)];
  expect(changes).not.toEqual([]);
  for (const [, file, hunks] of changes) for (const hunk of hunks!.split('@@\n')) applyHunk(file!, hunk);
  return changes.map(([, file]) => file!);
}

function run(command: string, ...args: string[]) {
  const env = { ...process.env, NO_COLOR: '1' };
  const { status, stdout, stderr } = spawnSync(command, args, { cwd: project, env, encoding: 'utf8' });
  expect(status, `${command} ${args.join(' ')}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

const vitest = (...args: string[]) => run('npx', 'vitest', 'run', '--reporter=verbose', ...args);

test('a field, a step, its upload and its condition work as the guide writes them', () => {
  follow('Add a field');
  const files = [...follow('Add a saved step'), ...follow('Give a step an upload')];
  // Before the condition, so that the usual applicant meets the step.
  expect(vitest('test/server/declarations', '-t', 'every answer of an application|the upload of')).toMatch(
    /✓.*the upload of 'guarantor'/,
  );

  files.push(...follow('Make a step conditional'));
  expect(new Set(files).size).toBeLessThanOrEqual(8);
  run('npm', 'run', 'typecheck');
  run('npm', 'run', 'generate');
  expect(read('server/handover/columns.json')).toMatch(
    /employment\.staff_number[^]*guarantor\.guarantor_name/,
  );

  const paths = read('test/paths/listing.txt').split('\n\n');
  const ids = paths.filter((path) => path.includes('> guarantor.')).map((path) => path.split(' ')[0]);
  expect(ids).not.toEqual([]);
  expect(ids).not.toContain('loan-usual');
  const wanted = ['loan-usual', ids[0], ids.at(-1)];
  const played = vitest(
    'test/paths/paths',
    'test/loan/declarations',
    '-t',
    `path (${wanted.join('|')}) |has a control`,
  );
  for (const id of wanted) expect(played).toMatch(new RegExp(`✓.*path ${id} `));
});
