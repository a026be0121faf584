import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { realpath, rm } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import lockfile from 'proper-lockfile';
import { codeOf, OperatorError } from '../operator-error.ts';

const LONGEST_SOCKET_PATH = 100;

function socketFor(folder: string): string {
  const name = `loan-wizard-${createHash('sha256').update(folder).digest('hex').slice(0, 16)}`;
  if (process.platform === 'win32') return `\\\\.\\pipe\\${name}`;
  const inside = join(folder, 'lock.sock');
  return Buffer.byteLength(inside) <= LONGEST_SOCKET_PATH ? inside : join(tmpdir(), `${name}.sock`);
}

async function isAnswered(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    return !['ENOENT', 'ECONNREFUSED'].includes(codeOf(error) ?? '');
  } finally {
    socket.destroy();
  }
}

/**
 * PGlite loses rows when two processes open one folder. The holder listens on a socket, because the kernel
 * then knows what a lock file can only guess: a killed holder is gone at once, and a paused one is not.
 */
export async function lockFolder(folder: string): Promise<() => void> {
  const path = socketFor(await realpath(folder));
  // Two processes that start together must not both find the socket dead.
  const endTurn = await lockfile.lock(folder, {
    lockfilePath: join(folder, 'starting.lock'),
    retries: { retries: 150, factor: 1, minTimeout: 100 },
  });
  try {
    if (await isAnswered(path)) {
      throw new OperatorError(
        `Another loan-wizard process is using DATA_DIR (${folder}), and the embedded database allows only one.\n` +
          'Stop that process (Ctrl+C in its terminal), run this command again, then start it again. ' +
          'With PostgreSQL (DATABASE_URL), any number can run at once.',
      );
    }
    if (process.platform !== 'win32') await rm(path, { force: true });
    const holder = createServer((socket) => socket.destroy()).listen(path);
    await once(holder.unref(), 'listening');
    return () => holder.close();
  } finally {
    await endTurn();
  }
}
