/** All that can be seen of a tab after a step, as lines, with nothing random left in them. */
import { vi } from 'vitest';
import type { AnyMachineSnapshot } from 'xstate';
import { correctedNow } from '../../../domain/clock.ts';
import { statePath } from '../../../machines/position.ts';

export interface Step {
  did: string;
  record: string;
}

/** The router's own, and the name of this load of the page. */
const NOT_THE_APPS = /^(tsr-|tab\.page)/;
const RANDOM = /\b[\da-f]{32,}\b|\b0\.\d{9,}|_r_\w+?_/g;
/** A class of a style sheet ends in a digest of that file. */
const SHEET = /\b_([a-z]\w*?)_[\da-f]{6}\b/gi;

/** Null on the rest of the site. A query would search the whole page, at every step. */
export function flowPage(): Element | null {
  const page = document.body.lastElementChild?.firstElementChild;
  return page?.hasAttribute('data-state') ? page : null;
}

function stored(name: string, storage: Storage): string[] {
  const keys = Object.keys(storage).filter((key) => !NOT_THE_APPS.test(key));
  return keys.sort().map((key) => `${name} ${key}: ${storage.getItem(key)}`);
}

function describeFocus(): string {
  const { activeElement: focused } = document;
  const caret = focused instanceof HTMLInputElement ? `at ${focused.selectionStart}` : '';
  const name = focused?.getAttribute('name') ?? focused?.textContent.slice(0, 60);
  return `focus: ${focused?.localName} ${name} ${caret}`;
}

export class Recorder {
  readonly #names = new Map<string, string>();

  /** Random values are numbered in the order in which they were first seen. */
  #plain(text: string): string {
    return text.replace(SHEET, '$1').replace(RANDOM, (value) => {
      if (!this.#names.has(value)) this.#names.set(value, `#${this.#names.size + 1}`);
      return this.#names.get(value) ?? '';
    });
  }

  /** `done` is what the app did in the step, beyond its page. */
  record(snapshot: AnyMachineSnapshot | undefined, done: string[]): string {
    if (!document.body.firstChild) return done.join('\n');
    const page = flowPage();
    const boxes = [...(page?.querySelectorAll<HTMLInputElement>('input, select') ?? [])];
    const { shownByChart, reloadedForCode } = Object(history.state);
    const lines = [
      `state: ${snapshot && statePath(snapshot.value)}`,
      `address: ${location.hash} ${JSON.stringify({ added: probe.entriesAdded, shownByChart, reloadedForCode })}`,
      `title: ${document.title}`,
      `time: ${correctedNow().toISOString().slice(0, 16)}`,
      `timers: ${vi.getTimerCount()}`,
      ...done,
      ...[...probe.openedWindows, ...probe.followed].map((opened) => `opened: ${opened}`),
      // Outside the flows, only which page it is.
      page?.outerHTML.replaceAll('><', '>\n<') ?? document.querySelector('h1')?.textContent,
      ...boxes.map(({ name, value, checked }) => `box ${name}: ${value}${checked ? ' ticked' : ''}`),
      page && describeFocus(),
      ...Object.entries(snapshot?.context ?? {}).map(([key, value]) => `${key}: ${JSON.stringify(value)}`),
      ...stored('session', sessionStorage),
      ...stored('local', localStorage),
    ];
    return this.#plain(lines.join('\n'));
  }
}
