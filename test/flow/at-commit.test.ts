import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { atCommit, lastCommitTo } from '../../tools/at-commit.ts';
import { removeDir, tempDir } from '../../tools/test-server/data-dir.ts';

test('An earlier commit is lent with its own files and today’s packages, from a relative path too', async () => {
  const [cwd, before] = [await tempDir(), process.cwd()];
  process.chdir(cwd);
  onTestFinished(() => (process.chdir(before), removeDir(cwd)));
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd });
  writeFileSync(join(cwd, 'file'), 'earlier');
  for (const command of ['init --quiet', 'add file', 'commit --message Earlier']) git(...command.split(' '));
  mkdirSync(join(cwd, 'node_modules'));
  for (const name of ['file', 'node_modules/file']) writeFileSync(join(cwd, name), 'today');

  const found = await atCommit('.', lastCommitTo('.', 'file'), (folder) =>
    ['file', 'node_modules/file'].map((name) => readFileSync(join(folder, name), 'utf8')),
  );
  expect(found).toEqual(['earlier', 'today']);
});
