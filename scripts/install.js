// Lets `npm start` and `npm test` run on a fresh clone. Plain JavaScript, as nothing is installed yet.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

/** @param {string} path */
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  const { status } = spawnSync('npm install --include=dev --ignore-scripts', {
    shell: true,
    stdio: 'inherit',
  });
  process.exitCode = status ?? 1;
}
