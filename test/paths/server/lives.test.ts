/** From each situation, a customer goes on at random. All that the server says, sends and stores must be as approved. */
import { APPROVAL_DAY } from '../approval-day.ts';
import { stoppedServer } from './stopped-server.ts';
import { expect, onTestFinished, vi } from 'vitest';
import { Dice } from '../../../flow/dice.ts';
import { chargeFees } from '../../../tools/qa/visits/other-lender.ts';
import { testAsApproved } from '../approved.ts';
import { SITUATIONS } from './actions.ts';
import {
  comeBack,
  TAKEN,
  DRAFTING,
  FOLLOWING_UP,
  INVESTING,
  READING,
  SIGNING_IN,
  WAITING,
  type Chances,
} from './chances.ts';
import { Customer } from './customer.ts';

const STEPS = 26;
const THEMES = [SIGNING_IN, DRAFTING, FOLLOWING_UP];

const stopped = stoppedServer();

/** What comes most naturally in a situation of that name. */
function themeOf(situation: string): Chances {
  if (situation.includes('investment')) return INVESTING;
  return situation.includes('account') ? SIGNING_IN : situation.includes('draft') ? DRAFTING : FOLLOWING_UP;
}

for (const [situation, { arrange, actions }] of Object.entries(SITUATIONS))
  for (const count of [1, 2, 3]) {
    const name = `life ${count} from ${situation}`;
    testAsApproved(name, async (steps) => {
      vi.setSystemTime(APPROVAL_DAY);
      const [server, dice] = [await stopped.begin(name), new Dice(name)];
      stopped.troublePeers();
      if (count === 3) onTestFinished(chargeFees());
      const asCustomers = { ...server, codeFor: async (email) => (await server.codesFor(email)).at(-1)! };
      const her = new Customer(asCustomers);
      await new Customer(asCustomers).create({ email: TAKEN });

      let stoppedFor = 0;

      async function take(did: string, act: Chances[string]) {
        stopped.troublePeers(steps.length > 0 && dice.chance(15) ? dice : undefined);
        await act(her, dice, server);
        // The jobs may fall some steps and minutes behind.
        stoppedFor = stoppedFor > 0 ? stoppedFor - 1 : dice.chance(12) ? dice.oneOf([1, 4]) : 0;
        if (stoppedFor > 0) vi.setSystemTime(Date.now() + 40_000);
        else await stopped.runJobs();
        const record = await stopped.news();
        steps.push({ did, record });
        expect(record).not.toMatch(/^\S+ ?\S*: 500 /m);
        return record;
      }

      await take(situation, arrange);
      const theme = themeOf(situation);
      while (steps.length < STEPS) {
        const others = [dice.oneOf(THEMES), actions, WAITING, READING];
        const among = dice.chance(60) ? theme : dice.oneOf(others);
        const record = await take(...dice.oneOf(Object.entries<Chances[string]>(among)));
        if (record.includes('"signed_out"')) await take('come back', () => comeBack(her, server));
        if (theme === DRAFTING && /already_submitted|out_of_order/.test(record))
          await take('fill in a draft', () => her.fillIn());
      }
    });
  }
