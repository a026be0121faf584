// Runs as a process of its own, since a PDF can be made to take any amount of time or memory. See pdf.ts.
import { Worker } from 'node:worker_threads';
import { getDocumentProxy } from 'unpdf';

// A heap limit does not count buffers, and this thread can check nothing while it parses.
new Worker(
  `setInterval(() => process.memoryUsage.rss() > ${Number(process.argv[2])} && process.kill(process.pid, 'SIGKILL'), 20)`,
  { eval: true },
).unref();

/**
 * One that is laid out for the web has its index first, and so opens when cut short. It does state its length.
 * @param {Uint8Array} bytes
 */
function isShorterThanItSays(bytes) {
  const head = Buffer.from(bytes.subarray(0, 2048)).toString('latin1');
  return bytes.length < Number(/\/Linearized\b[^>]*\/L\s+(\d+)/.exec(head)?.[1]);
}

/** @param {{ bytes: Uint8Array, password?: string }} file */
async function problemOf({ bytes, password }) {
  if (isShorterThanItSays(bytes)) return 'damaged';
  try {
    const pdf = await getDocumentProxy(new Uint8Array(bytes), { password, verbosity: 0 });
    const { numPages } = pdf;
    try {
      for (let page = 1; page <= numPages; page++) await pdf.getPage(page);
    } finally {
      await pdf.loadingTask.destroy();
    }
    return numPages > 0 ? null : 'damaged';
  } catch (error) {
    return error instanceof Error && error.name === 'PasswordException' ? 'password_needed' : 'damaged';
  }
}

process.on('message', (file) => void problemOf(Object(file)).then((problem) => process.send?.({ problem })));
// The library leaves its look-ahead at a broken page unhandled.
process.on('unhandledRejection', () => {});
process.on('disconnect', () => process.exit());
