/** Runs each bench/<name>.ts, or those named, in a process of its own. A <name>-*.ts file is a part of one. */
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const folder = new URL('.', import.meta.url);
const known = readdirSync(folder).flatMap((file) => /^(?!index\.)([a-z]+)\.ts$/.exec(file)?.[1] ?? []);
const asked = process.argv.slice(2);

if (asked.some((name) => !known.includes(name))) {
  console.error(`Usage: npm run bench [-- ${known.join(' | ')}]`);
  process.exit(2);
}

for (const name of asked.length > 0 ? asked : known) {
  const script = fileURLToPath(new URL(`${name}.ts`, folder));
  const { status } = spawnSync(process.execPath, [...process.execArgv, script], { stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
