/** What stands between the app and the scripted network on a visit. */
import { vi } from 'vitest';
import { BUILT_IN_BANKS } from '../../../domain/banks.ts';
import type { Dice } from '../../../flow/dice.ts';
import { describeFile, isForm } from '../player/network.ts';
import { drawPhotos, layOut, noteReloads, noteWaits } from './stand-ins.ts';

/** No chart waits for these, so no move says when or how they end. */
const IN_THE_BACKGROUND = /\/(banks|account-name|unsent)$/;

async function describeRequest(request: Request): Promise<string> {
  const { method, url, headers, keepalive, cache } = request;
  const parts = isForm(request) ? [...(await request.formData())] : [];
  const body = isForm(request)
    ? parts.map(([name, part]) => `${name}=${typeof part === 'string' ? part : describeFile(part)}`).join()
    : await request.text();
  return [method, url, headers.get('authorization'), keepalive && 'keepalive', cache, body].join(' ');
}

/** Its first half comes, and then nothing until the request is given up. */
function stalling(text: string, { signal }: Request) {
  return new ReadableStream({
    start(body) {
      body.enqueue(Buffer.from(text.slice(0, text.length / 2)));
      signal.addEventListener('abort', () => body.error(signal.reason));
    },
  });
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
  /** While it is set, replies to a chart's calls stop halfway. */
  isStalling = false;
  /** Each lets a background call have its reply. */
  readonly lagging: (() => void)[] = [];
  upload: XMLHttpRequest['upload'] | undefined;
  /** What is put back when the visit ends. */
  readonly undo: (() => void)[] = [];

  /** Its changes to the page's surroundings end with the tab. */
  constructor(readonly dice: Dice) {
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
    for (const standIn of [drawPhotos, layOut, noteReloads]) standIn(note);
    this.undo.push(noteWaits(note));
  }

  async #carry(request: Request, scripted: typeof fetch): Promise<Response> {
    this.done.push(describeRequest(request.clone()));
    if (!this.isOnline) throw new TypeError('Failed to fetch');
    const isInBackground = IN_THE_BACKGROUND.test(request.url);
    const [isLate, fault] = [50, 15].map((percent) => isInBackground && this.dice.chance(percent));
    const reply = request.method === 'HEAD' ? new Response() : await scripted(request);
    if (isLate) await new Promise<void>((resolve) => this.lagging.push(resolve));
    if (fault) return new Response('{}', { status: this.dice.oneOf([401, 404, 429, 500]) });
    const text = request.url.endsWith('/banks') ? JSON.stringify({ data: this.banks }) : await reply.text();
    const date = new Date(Date.now() + this.lateMs).toUTCString();
    const body = this.isStalling && !isInBackground ? stalling(text, request) : this.reword(text);
    return new Response(body, { status: reply.status, headers: { date } });
  }
}
