/** Every action in every situation, on the real server, against what the files in `expected/` say follows from it. */
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { newDataDir } from '../../../tools/test-server/data-dir.ts';
import { serverForTests } from '../../support/api-server.ts';
import { webhookPeer } from '../../support/loopback.ts';
import { SITUATIONS, type Situation } from './actions.ts';
import { Customer } from './customer.ts';
import { changesBetween, Onlooker } from './facts.ts';

const FIRST_DAY = new Date('2027-01-05T09:00Z');

beforeAll(
  () =>
    void vi.useFakeTimers({ now: FIRST_DAY, toFake: ['Date'], shouldAdvanceTime: true, advanceTimeDelta: 5 }),
);
afterAll(() => vi.useRealTimers());
const hook = webhookPeer();
// Only the embedded database follows this process's clock.
const server = serverForTests(hook.settings, async () => ({ DATA_DIR: await newDataDir() }));

async function arranged({ arrange }: Situation) {
  vi.setSystemTime(FIRST_DAY);
  const onlooker = new Onlooker(new Customer(server), hook);
  await arrange(onlooker.her);
  return { onlooker, news: await onlooker.news(), facts: await onlooker.facts() };
}

async function consequencesIn(situation: Situation) {
  let { onlooker, news, facts } = await arranged(situation);
  const stage = facts.get('.record.0.stage');
  const lines = ['At first', ...[...changesBetween(new Map(), facts), ...news].map((line) => `  ${line}`)];
  let isSpent = false;
  for (const [name, act] of Object.entries(situation.actions)) {
    if (isSpent) ({ onlooker, facts } = await arranged(situation));
    vi.setSystemTime(Date.now() + 1000);
    const { status = '', body = {} } = Object(await act(onlooker.her));
    // The facts have these.
    const { status: _, details, submitted: _all, files: _files, ...said } = body;
    const [reply, told, now] = [
      onlooker.factsIn(said, 'reply'),
      await onlooker.news(),
      await onlooker.facts(),
    ];
    const changes = [...changesBetween(facts, now), ...told];
    if (details) reply.set('reply.details', 'given');
    lines.push(`${isSpent ? '\nFrom the start:' : 'Then:'} ${name} > ${status}`);
    lines.push(...[...changesBetween(new Map(), reply), ...changes].map((line) => `  ${line}`));
    const hasEnded =
      now.get('.record.0.stage') !== stage && !/review|needs/.test(now.get('.record.0.stage')!);
    isSpent = situation.isOneEach ? status === 200 || changes.length > 0 : hasEnded;
    facts = now;
  }
  return `${lines.join('\n')}\n`;
}

for (const [name, situation] of Object.entries(SITUATIONS)) {
  test(`The server behaves as approved on ${name}`, { timeout: 120_000 }, async () => {
    const replay = `Replay: npx vitest run test/paths/server -t "on ${name}$"\nIf it was meant, run: npm run approve`;
    await expect(await consequencesIn(situation), replay).toMatchFileSnapshot(
      `expected/${name.replace(/\W+/g, '-')}.txt`,
    );
  });
}
