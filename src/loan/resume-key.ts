/** The one thing in local storage, where it outlasts a killed browser and is the same in every tab. */
import * as v from 'valibot';
import type { ResumeKey } from '../../machines/loan/context.ts';
import type { LoanSnapshot } from '../../machines/loan/machine.ts';
import { resumeKey } from '../../machines/loan/stored.ts';
import type { Runtime } from '../wizard/runtime.tsx';

const KEY = 'loan.resumeKey';
/** What local storage held when this tab last looked. A tab that was put to sleep learns of a sign-out by it. */
const SEEN = 'seenKey';

function readShared(): ResumeKey | null {
  try {
    return v.parse(resumeKey, JSON.parse(localStorage.getItem(KEY) ?? 'null'));
  } catch {
    return null;
  }
}

function writeShared(value: ResumeKey | null): void {
  try {
    if (value) localStorage.setItem(KEY, JSON.stringify(value));
    else localStorage.removeItem(KEY);
  } catch {
    // Storage is full or denied, so the key lasts as long as the tab.
  }
}

const isSame = (one: unknown, other: unknown): boolean =>
  JSON.stringify(one ?? null) === JSON.stringify(other ?? null);

export function shareResumeKey({ actor, act, store }: Runtime): void {
  const now = (): LoanSnapshot => actor.getSnapshot();
  let own = now().context.resumeKey;

  function agree(): void {
    if (!isSame(own, now().context.resumeKey)) {
      own = now().context.resumeKey;
      writeShared(own);
      store.write(SEEN, readShared() ?? undefined);
    }
    const shared = readShared();
    const event = { type: 'KEY_CHANGED', resumeKey: shared } as const;
    if (isSame(shared, store.read(SEEN)) || !now().can(event)) return;
    own = shared;
    store.write(SEEN, shared ?? undefined);
    act(event);
  }

  actor.subscribe(agree);
  for (const type of ['storage', 'pageshow', 'visibilitychange']) addEventListener(type, agree);
  agree();
}
