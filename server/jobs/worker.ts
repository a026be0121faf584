import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { safeError } from '../log.ts';
import type { Services } from '../services.ts';
import { SECOND } from '../time.ts';
import type { Job, JobData, JobName } from './queue.ts';

type Handler<Name extends JobName> = (services: Services, job: Job<Name>) => Promise<void>;

const BATCH_SIZE = 10;
const POLL_INTERVAL = 2 * SECOND;
/** Long enough for the transaction that added a job to commit. If it has not, the next poll finds the job. */
const COMMIT_WAIT = 30;

/**
 * Runs one queue's jobs until `stop` aborts. pg-boss's own `work` fails a whole batch for one job, and
 * leaves a rejection unhandled, which ends the process, when the database goes away in the middle of one.
 */
export async function work<Name extends JobName>(
  services: Services,
  name: Name,
  handle: Handler<Name>,
  stop: AbortSignal,
): Promise<void> {
  const { queue, log } = services;

  async function run(job: Job<Name>): Promise<void> {
    try {
      await handle(services, job);
      await queue.boss.deleteJob(name, job.id);
    } catch (error) {
      log.warn({ error, job: name, id: job.id }, 'A job failed');
      // If even this fails, the job times out and is retried all the same.
      await queue.boss.fail(name, job.id, { reason: safeError(error).message }).catch(() => undefined);
    }
  }

  while (!stop.aborted) {
    const round = new AbortController();
    const endRound = (): void => round.abort();
    stop.addEventListener('abort', endRound, { signal: round.signal });
    const woken = Promise.race([
      once(queue.added, name, round).then(() => sleep(COMMIT_WAIT)),
      sleep(POLL_INTERVAL, undefined, round),
    ]).catch(() => undefined);

    const jobs = await queue.boss.fetch<JobData[Name]>(name, { batchSize: BATCH_SIZE, priority: false });
    await Promise.all(jobs.map(run));
    if (jobs.length < BATCH_SIZE) await woken;
    endRound();
  }
}
