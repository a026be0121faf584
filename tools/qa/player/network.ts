/** The scripted network: it holds each call until the path says how it ends. */
import { BUILT_IN_BANKS } from '../../../domain/banks.ts';
import { must } from '../../must.ts';
import { accountName } from './banks.ts';

/** Stands for the 128 random bits of a `request_id`. */
export const RANDOM_ID = '<random id>';

/** Stands for the tab's name, and for an attempt that is higher than its last. */
export const NEXT_ATTEMPT = { writer: RANDOM_ID, attempt: '<higher>' };

/** Stands for the writer and attempt of the last call that changed something. */
export const LAST_ATTEMPT = { writer: RANDOM_ID, attempt: '<the last>' };

export interface Sent {
  /** Such as `POST /api/application/submit`. */
  to: string;
  token: string | null;
  json?: unknown;
  /** A file reads as its name and size. */
  multipart?: Record<string, string>;
}

/** Null is a dropped connection. A body that is text is a page, and any other is JSON. */
export type Reply = { status: number; body: unknown } | null;

export const textOf = ({ body }: NonNullable<Reply>): string =>
  typeof body === 'string' ? body : JSON.stringify(body);

/** Reference data, which changes no state and is asked for whenever a screen likes. */
const LOOKUPS: Record<string, (sent: Sent) => Reply> = {
  'GET /api/banks': () => ({ status: 200, body: { status: 'success', data: BUILT_IN_BANKS } }),
  'POST /api/application/account-name': ({ token, json }) => (token ? accountName(Object(json)) : null),
};

const LOGOUT = 'POST /api/user/account/logout';

export const isForm = ({ headers }: Request): boolean =>
  Boolean(headers.get('content-type')?.startsWith('multipart/form-data'));

export function describeFile({ name, size }: File): string {
  return `${name} (${size} bytes)`;
}

async function read(request: Request): Promise<Sent> {
  const { pathname, search } = new URL(request.url);
  const sent = { to: `${request.method} ${pathname}${search}`, token: request.headers.get('authorization') };
  if (isForm(request)) {
    const parts = [...(await request.formData())].map(([name, value]) => [
      name,
      typeof value === 'string' ? value : describeFile(value),
    ]);
    return { ...sent, multipart: Object.fromEntries(parts) };
  }
  const type = request.headers.get('content-type') ?? '';
  if (type !== 'application/json') throw new Error(`${sent.to} was sent with the content type "${type}"`);
  return request.method === 'GET' ? sent : { ...sent, json: await request.json() };
}

export class Network {
  /** Since the last step. */
  sent: Sent[] = [];
  /** Calls that have had no answer, and that the app still waits for. */
  readonly open = new Map<(reply: Reply) => void, Request>();
  /** Hears of a sign-out, which nobody waits for. */
  onLogout: ((request: Request) => void) | undefined;

  /** Hears of typing that is sent in the background. */
  onUnsent: ((sent: Sent) => void) | undefined;
  #typingHeld: Promise<void> | undefined;
  #releaseTyping = () => {};

  /** Lets go of the replies to typing that was sent so far, and holds the next ones. */
  holdTyping(): void {
    this.#releaseTyping();
    this.#typingHeld = new Promise((resolve) => (this.#releaseTyping = resolve));
  }

  #last = { writer: '', attempt: 0 };

  /** One tab keeps its name through reloads, and its attempts rise. Anything else is left to fail. */
  #checkAttempt({ to, json, multipart }: Sent) {
    const fields = Object(json ?? multipart);
    if (!fields.writer) return;
    const [before, now] = [this.#last, { writer: fields.writer, attempt: Number(fields.attempt) }];
    if (to.endsWith('/find-out')) {
      if (now.attempt === before.attempt && now.writer === before.writer)
        fields.attempt = LAST_ATTEMPT.attempt;
      return;
    }
    this.#last = now;
    if (now.attempt > before.attempt && [now.writer, ''].includes(before.writer))
      fields.attempt = NEXT_ATTEMPT.attempt;
  }

  #requestId: { current?: string; spent: string[] } = { spent: [] };

  /** The next request must be a new one. */
  forgetRequest(): void {
    const { current = '', spent } = this.#requestId;
    this.#requestId = { spent: [...spent, current] };
  }

  /** The tries of one request share an id, whatever is retyped between them. Any other is left to fail. */
  #checkRequestId({ json, multipart }: Sent) {
    const fields = Object(json ?? multipart);
    if (!fields.request_id) return;
    const { spent, current = fields.request_id } = this.#requestId;
    this.#requestId = { spent, current };
    if (fields.request_id !== current) fields.request_id = 'not that of the last try';
    else if (spent.includes(current)) fields.request_id = 'that of a finished request';
  }

  async receive(request: Request, abandoned: AbortSignal): Promise<Reply> {
    // The site itself gives no answer, so the page never sets its clock by it, or reloads for new code.
    if (request.method === 'HEAD') return null;
    const sent = await read(request.clone()).catch((error: Error) => ({ to: error.message, token: null }));
    if (sent.to in LOOKUPS) return must(LOOKUPS[sent.to])(sent);
    if (sent.to === 'PUT /api/application/unsent') {
      this.onUnsent?.(sent);
      await this.#typingHeld;
      return { status: 200, body: { status: 'success' } };
    }
    this.#checkAttempt(sent);
    this.#checkRequestId(sent);
    this.sent.push(sent);
    if (sent.to === LOGOUT) {
      this.onLogout?.(request.clone());
      return { status: 200, body: { status: 'success' } };
    }
    return new Promise((resolve) => {
      this.open.set(resolve, request);
      abandoned.addEventListener('abort', () => this.open.delete(resolve));
    });
  }

  answer(reply: Reply): void {
    for (const resolve of this.open.keys()) resolve(reply);
    this.open.clear();
  }
}
