import { APPROVAL_DAY } from './approval-day.ts';
import '../support/production-react.ts';
import '../support/dom.ts';
import { beforeAll, vi } from 'vitest';
import { Dice } from '../../flow/dice.ts';
import { preloadPages } from '../../src/routes/site-routes.tsx';
import { visitsTo } from '../../tools/qa/visits/plan.ts';
import { makeVisit } from '../../tools/qa/visits/visit.ts';
import { testAsApproved } from './approved.ts';
import { SCRIPTS } from './scripts.ts';

/** Vitest gives each file one core, so two files share the visits. */
export function testVisits(half: 0 | 1) {
  // A visit must go the same way whichever came before it, so all that is fetched once is fetched first.
  beforeAll(async () => {
    await preloadPages();
    for (const script of SCRIPTS)
      await makeVisit(script, { id: 'first', moves: ['OPEN.arrive'], acts: [] }, []);
  });

  for (const script of SCRIPTS)
    for (const visit of visitsTo(script.flow).filter(({ id }) => new Dice(id).below(2) === half))
      testAsApproved(`visit ${visit.id}`, (steps) => {
        vi.setSystemTime(APPROVAL_DAY);
        return makeVisit(script, visit, steps);
      });
}
