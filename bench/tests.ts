/** `npm test` as a multiple of `npm run build`. docs/testing.md has the figure. */
import { execSync } from 'node:child_process';
import { median, report } from './shared-report.ts';

function secondsFor(command: string): number {
  const began = performance.now();
  execSync(command, { stdio: 'pipe', maxBuffer: Infinity });
  return (performance.now() - began) / 1000;
}

const build = median([1, 2, 3].map(() => secondsFor('npm run build')));
report('npm run build, in seconds', build, 1);
report('npm test', secondsFor('npm test') / build, 1, 20);
