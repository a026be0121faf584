/** Takes in what was typed into the prerendered start form, before any of this code had arrived. */
import * as v from 'valibot';
import { IDLE_MS } from '../../domain/idle.ts';
import { startPageFields } from '../../domain/loan/start.ts';
import { dateIn } from '../wizard/form/DateField.tsx';
import type { Runtime } from '../wizard/runtime.tsx';

/** As src/before-paint.ts keeps it: when, and each box by its name. */
const kept = v.fallback(v.tuple([v.number(), v.record(v.string(), v.string())]), [0, {}]);

export function adoptEarlyTyping({ store, typed }: Runtime): void {
  const [at, stored] = v.parse(kept, store.read('early'));
  store.write('early', undefined);
  const form = document.querySelector<HTMLFormElement>('.prerendered form');
  const shown = form ? [...new FormData(form)].filter(([, text]) => text) : [];
  const boxes = { ...(Date.now() - at < IDLE_MS.ABANDON && stored), ...Object.fromEntries(shown) };
  const box = (name: string): string => (typeof boxes[name] === 'string' ? boxes[name] : '');

  for (const [name, { kind }] of Object.entries(startPageFields)) {
    const text = kind === 'date' ? dateIn((part) => box(`${name}_${part}`)) : box(name);
    if (text && text !== '--') typed.keep('start', name, text);
  }
}
