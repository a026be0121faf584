import { correctClock } from '../../../domain/clock.ts';
import { Dice } from '../../../flow/dice.ts';
import { emptySessionStore } from '../../../src/storage.ts';
import { must } from '../../must.ts';
import { inJsdom } from '../player/jsdom-tab.tsx';
import type { Script } from '../player/script.ts';
import type { BrowserTab } from '../player/tab.ts';
import { LEFTOVERS, QUIRKS } from './mishaps.ts';
import { Phone } from './phone.ts';
import type { Visit } from './plan.ts';
import type { Step } from './record.ts';
import { settle, Visitor } from './visitor.ts';

/** jsdom's history outlives a tab. With this many entries before it, Back never reaches an earlier visit. */
const ENTRIES_BEFORE = 40;

async function go(script: Script, visit: Visit, tab: BrowserTab, steps: Step[]) {
  const setting = { tab, phone: new Phone(new Dice(`phone of ${visit.id}`)), dice: new Dice(visit.id) };
  const visitor = new Visitor(script, setting);
  try {
    for (let entry = 0; entry < ENTRIES_BEFORE; entry++) history.pushState(null, '', '#/');
    const { quirk } = visit;
    if (quirk) await visitor.step(`have ${quirk}`, () => must({ ...QUIRKS, ...LEFTOVERS }[quirk])(setting));
    await visitor.follow(visit.moves);
    for (const act of visit.acts) await act(visitor);
  } finally {
    steps.push(...visitor.steps);
    await tab.leave();
    await settle(setting.phone);
    for (const undo of setting.phone.undo) undo();
  }
}

/** Each step goes in `steps`, so a visit that fails has them too. */
export async function makeVisit(script: Script, visit: Visit, steps: Step[]): Promise<void> {
  try {
    await inJsdom((tab) => go(script, visit, tab, steps), { isBrisk: true });
  } finally {
    // The app's modules outlive a tab here.
    correctClock(0);
    for (const part of ['loan', 'investment', 'site', 'tab', 'tabs']) emptySessionStore(part);
  }
}
