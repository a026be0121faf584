/** What stands between the app and the scripted network on a visit, and the parts of a phone that jsdom lacks. */
import type { EventEmitter } from 'node:events';
import { vi } from 'vitest';
import { BUILT_IN_BANKS } from '../../../domain/banks.ts';
import { describeFile, isForm } from '../player/network.ts';

async function describeRequest(request: Request): Promise<string> {
  const { method, url, headers, keepalive, cache } = request;
  const parts = isForm(request) ? [...(await request.formData())] : [];
  const body = isForm(request)
    ? parts.map(([name, part]) => `${name}=${typeof part === 'string' ? part : describeFile(part)}`).join()
    : await request.text();
  return [method, url, headers.get('authorization'), keepalive && 'keepalive', cache, body].join(' ');
}

/** A photo that says its size in pixels, in place of having any. */
export function photo(name: string, head: string, width: number, height: number, bytes: number): File {
  const said = Buffer.from(`${head} ${width}x${height} `, 'latin1');
  return new File([said, Buffer.alloc(Math.max(0, bytes - said.length))], name);
}

/** A redrawn photo weighs by its pixels and its quality. */
function drawPhotos(note: (line: string) => void) {
  let shown: Blob;
  vi.spyOn(URL, 'createObjectURL').mockImplementation((blob) => ((shown = blob as Blob), 'blob:photo'));
  vi.spyOn(URL, 'revokeObjectURL').mockImplementation(() => {});
  HTMLImageElement.prototype.decode = async function () {
    const [, width, height] =
      /([1-9]\d*)x(\d+)/.exec(Buffer.from(await shown.arrayBuffer()).toString('latin1', 0, 60)) ?? [];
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

/** Few visits sit a whole time limit out, so each is noted as it begins. */
function noteWaits(note: (line: string) => void) {
  const stopped = setTimeout;
  function apply(start: typeof setTimeout, _: unknown, given: unknown[]) {
    if (Number(given[1]) > 1) note(`waits ${Number(given[1])} ms`);
    return Reflect.apply(start, globalThis, given);
  }
  globalThis.setTimeout = new Proxy(stopped, { apply });
  return () => void (globalThis.setTimeout = stopped);
}

/** jsdom cannot load a page again, and only says that it was asked to. */
function noteReloads(note: (line: string) => void) {
  const { virtualConsole }: { virtualConsole: EventEmitter } = Reflect.get(globalThis, 'jsdom');
  virtualConsole.removeAllListeners('jsdomError');
  virtualConsole.on('jsdomError', ({ message }: Error) => note(message.replace(/.*navigation.*/, 'reloads')));
}

export class Phone {
  /** What the app has done since the last step, beyond changing its page. */
  done: Promise<string>[] = [];
  /** Files that are being read, which Node does on other threads. */
  readonly reading: Promise<unknown>[] = [];
  isOnline = true;
  isFull = false;
  /** How far its clock is behind the server's. */
  lateMs = 0;
  /** The list that the server gives. */
  banks: readonly object[] = BUILT_IN_BANKS;
  /** Puts a reply as another server might. */
  reword = (reply: string): string => reply;
  upload: XMLHttpRequest['upload'] | undefined;
  /** What is put back when the visit ends. */
  readonly undo: (() => void)[] = [];

  /** Its changes to the page's surroundings end with the tab. */
  constructor() {
    const [scripted, store] = [fetch, Reflect.get(Storage.prototype, 'setItem')];
    const [Upload, isFull] = [XMLHttpRequest, () => this.isFull];
    const note = (line: string) => void this.done.push(Promise.resolve(line));
    const watch = (request: XMLHttpRequest) => ((this.upload = request.upload), request);
    vi.stubGlobal('fetch', (request: Request) => this.#carry(request, scripted));
    vi.stubGlobal('XMLHttpRequest', new Proxy(Upload, { construct: () => watch(new Upload()) }));
    // Node's has no page to take a relative address from.
    const inPage = (to: unknown) => (typeof to === 'string' ? new URL(to, location.href) : to);
    const construct = (real: typeof Request, [to, init]: unknown[]) =>
      Reflect.construct(real, [inPage(to), init]);
    vi.stubGlobal('Request', new Proxy(Request, { construct }));
    vi.stubGlobal('navigation', new EventTarget());
    vi.spyOn(navigator, 'onLine', 'get').mockImplementation(() => this.isOnline);
    vi.spyOn(Storage.prototype, 'setItem').mockImplementation(function (this: Storage, key, value) {
      if (isFull()) throw new Error('The storage is full');
      store.call(this, key, value);
    });
    const [read, { reading }] = [Reflect.get(Blob.prototype, 'arrayBuffer'), this];
    vi.spyOn(Blob.prototype, 'arrayBuffer').mockImplementation(function (this: Blob) {
      const bytes = read.call(this);
      reading.push(bytes);
      return bytes;
    });
    // The router warns when the storage is full.
    vi.spyOn(console, 'warn').mockImplementation(() => {});
    Element.prototype.scrollIntoView = function () {
      note(`scrolls to ${this.textContent.slice(0, 60)}`);
    };
    drawPhotos(note);
    noteReloads(note);
    this.undo.push(noteWaits(note));
  }

  async #carry(request: Request, scripted: typeof fetch): Promise<Response> {
    this.done.push(describeRequest(request.clone()));
    if (!this.isOnline) throw new TypeError('Failed to fetch');
    const reply = request.method === 'HEAD' ? new Response() : await scripted(request);
    const text = request.url.endsWith('/banks') ? JSON.stringify({ data: this.banks }) : await reply.text();
    const date = new Date(Date.now() + this.lateMs).toUTCString();
    return new Response(this.reword(text), { status: reply.status, headers: { date } });
  }
}
