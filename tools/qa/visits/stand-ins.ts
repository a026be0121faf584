/** The parts of a browser that jsdom lacks. Each notes what the app asks of it. */
import type { EventEmitter } from 'node:events';
import { vi } from 'vitest';
import { Dice } from '../../../flow/dice.ts';

type Note = (line: string) => void;

const headOf = async (blob: Blob) => Buffer.from(await blob.arrayBuffer()).toString('latin1', 0, 60);

/** A photo that says its size in pixels, in place of having any. */
export function photo(name: string, head: string, width: number, height: number, bytes: number): File {
  const said = Buffer.from(`${head} ${width}x${height} `, 'latin1');
  return new File([said, Buffer.alloc(Math.max(0, bytes - said.length))], name);
}

/** A redrawn photo weighs by its pixels and its quality. */
export function drawPhotos(note: Note): void {
  let shown: Blob;
  vi.spyOn(URL, 'createObjectURL').mockImplementation((blob) => ((shown = blob as Blob), 'blob:photo'));
  vi.spyOn(URL, 'revokeObjectURL').mockImplementation(() => {});
  vi.stubGlobal('createImageBitmap', async (blob: Blob) => {
    if ((await headOf(blob)).includes('half')) throw new Error('The picture is cut short');
    return { close() {} };
  });
  HTMLImageElement.prototype.decode = async function () {
    const [, width, height] = /([1-9]\d*)x(\d+)/.exec(await headOf(shown)) ?? [];
    if (!width) throw new Error('The picture cannot be decoded');
    Object.defineProperties(this, {
      naturalWidth: { value: +width },
      naturalHeight: { value: Number(height) },
    });
  };
  const brush = {
    fillRect: (...area: number[]) => note(`fills ${area.join()} with ${Reflect.get(brush, 'fillStyle')}`),
    drawImage: (_: unknown, ...area: number[]) => note(`draws ${area.join()}`),
  };
  Object.assign(HTMLCanvasElement.prototype, { getContext: () => brush });
  HTMLCanvasElement.prototype.toBlob = function (give, type, quality = 1) {
    give(new Blob([Buffer.alloc(Math.round(this.width * this.height * quality * 0.3))], { type }));
  };
}

/** Each part of the page gets a place by chance, in the window or out of it, and keeps it while its words stay. */
export function layOut(note: Note): void {
  function placeOf({ localName, textContent }: Element) {
    const dice = new Dice(localName + textContent.slice(0, 60));
    return new DOMRect(dice.below(300), dice.below(1200) - 200, dice.below(300), dice.below(600));
  }
  Element.prototype.getBoundingClientRect = function () {
    return placeOf(this);
  };
  vi.spyOn(HTMLElement.prototype, 'offsetHeight', 'get').mockImplementation(function (this: Element) {
    return placeOf(this).height;
  });
  Element.prototype.scrollIntoView = function (how) {
    note(`scrolls to ${this.textContent.slice(0, 60)} ${JSON.stringify(how)}`);
  };
}

/** Few visits sit a whole time limit out, so each is noted as it begins. */
export function noteWaits(note: Note): () => void {
  const stopped = setTimeout;
  function apply(start: typeof setTimeout, _: unknown, given: unknown[]) {
    if (Number(given[1]) > 1) note(`waits ${Number(given[1])} ms`);
    return Reflect.apply(start, globalThis, given);
  }
  globalThis.setTimeout = new Proxy(stopped, { apply });
  return () => void (globalThis.setTimeout = stopped);
}

/** jsdom cannot load a page again, and only says that it was asked to. */
export function noteReloads(note: Note): void {
  const { virtualConsole }: { virtualConsole: EventEmitter } = Reflect.get(globalThis, 'jsdom');
  virtualConsole.removeAllListeners('jsdomError');
  virtualConsole.on('jsdomError', ({ message }: Error) => note(message.replace(/.*navigation.*/, 'reloads')));
}
