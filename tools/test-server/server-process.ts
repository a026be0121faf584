import { spawn, type ChildProcessWithoutNullStreams as Child } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { must } from '../must.ts';
import { newDataDir, removeDir, ROOT, tempDir } from './data-dir.ts';
import { codeFor, mailTo, type Mail } from './mail.ts';

export type Env = Record<string, string | undefined>;

interface ServerOptions {
  /** Settings, over a temporary DATA_DIR and a free port. */
  env?: Env;
  /** A built site to serve in place of dist/site. */
  siteDir?: string;
  /** Runs the cli.js at this path, in place of the source. */
  built?: string;
}

type Printed = { stdout: string; stderr: string };
type Ended = Printed & { code: number | null };
type Running = { child: Child; printed: Printed; ended: Promise<Ended> };

export interface ServerProcess {
  url: string;
  dataDir: string;
  env: Env;
  pid: () => number;
  printed: () => Printed;
  mailTo: (email: string, subject?: RegExp) => Promise<Mail>;
  codeFor: (email: string, notThisOne?: string) => Promise<string>;
  /** `kill -9` by default. Resolves when the process has gone; its data stays. */
  kill: (signal?: NodeJS.Signals) => Promise<Ended>;
  /** Kills the server if it is running, and starts it on the same port and data. */
  restart: () => Promise<void>;
  /** Runs an operator's command on the same data. */
  cli: (...args: string[]) => Promise<Ended>;
  /** Ends the server, and deletes its data unless the test supplied the folder. */
  stop: () => Promise<void>;
}

const importing = (path: string) => ['--import', pathToFileURL(join(ROOT, path)).href];

function nodeArguments(built?: string) {
  if (built) return [built];
  const { TEST_SERVER } = process.env;
  if (TEST_SERVER) return [...importing('tools/test-server/quick-start.js'), TEST_SERVER];
  const loaders = ['node_modules/tsx/dist/loader.mjs', 'test/frozen/register.js'];
  return [...loaders.flatMap(importing), join(ROOT, 'server/cli.ts')];
}

/** Runs in DATA_DIR with only the given settings, so that a developer's own .env and keys never reach a test. */
export function spawnCli(args: string[], env: Env, built?: string): Running {
  const { PATH, TMPDIR, NODE_COMPILE_CACHE } = process.env;
  const child = spawn(process.execPath, [...nodeArguments(built), ...args], {
    cwd: env.DATA_DIR,
    env: { PATH, TMPDIR, NODE_COMPILE_CACHE, ...env },
  });
  const printed = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (printed.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (printed.stderr += text));
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  const ended = once(child, 'close').then(([code]) => {
    process.off('exit', kill);
    return { code: code as number | null, ...printed };
  });
  return { child, printed, ended };
}

/** Runs a command to its end. */
export const runCli = (args: string[], env: Env, built?: string): Promise<Ended> =>
  spawnCli(args, env, built).ended;

/** The address that a starting server prints. */
export function printedAddress(child: Child): Promise<string> {
  let printed = '';
  return new Promise<string>((resolve, reject) => {
    const listen = (text: Buffer | string) => {
      printed += text.toString();
      const address = /running at (\S+)\n/.exec(printed)?.[1];
      if (!address) return;
      child.stdout.off('data', listen);
      resolve(address);
    };
    child.stdout.on('data', listen);
    child.stderr.on('data', (text) => (printed += text));
    child.once('close', () => reject(new Error(`The server did not start:\n${printed}`)));
  });
}

/** The real server, as a child process on loopback. */
export async function startServer({
  env: given = {},
  siteDir,
  built,
}: ServerOptions = {}): Promise<ServerProcess> {
  const dataDir = given.DATA_DIR ?? (await (given.DATABASE_URL ? tempDir() : newDataDir()));
  const env: Env = { PORT: '0', SITE_DIR: siteDir, ...given, DATA_DIR: dataDir };
  let running = spawnCli(['serve'], env, built);
  const url = await printedAddress(running.child);
  env.PORT = new URL(url).port;

  function kill(signal: NodeJS.Signals = 'SIGKILL') {
    running.child.kill(signal);
    return running.ended;
  }

  return {
    url,
    dataDir,
    env,
    pid: () => must(running.child.pid),
    printed: () => running.printed,
    mailTo: (email, subject) => mailTo(dataDir, email, subject),
    codeFor: (email, notThisOne) => codeFor(dataDir, email, notThisOne),
    kill,
    async restart() {
      await kill();
      running = spawnCli(['serve'], env, built);
      await printedAddress(running.child);
    },
    cli: (...args) => runCli(args, env, built),
    async stop() {
      await kill();
      if (!given.DATA_DIR) await removeDir(dataDir);
    },
  };
}
