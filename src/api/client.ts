import ky, { type Options } from 'ky';
import type { Outcome } from '../../machines/calls.ts';
import { NO_NETWORK, outcomeOf, type Expected } from './catalogue.ts';

const API_ROOT: string = (import.meta.env.VITE_API_ROOT || '/api').replace(/\/$/, '');

const TIMEOUT_MS = 30_000;
/** An upload gets two minutes, and more for each byte: enough for a 2G link. */
const UPLOAD_TIMEOUT_MS = 120_000;
const UPLOAD_BYTES_PER_MS = 5;

export interface CallOptions<Value> extends Expected<Value> {
  token?: string | null;
  signal?: AbortSignal;
}

type Fields = Record<string, string | number | File | null | undefined>;

/** Never retries, since the chart decides that, and never rejects. */
async function send<Value>(
  path: string,
  { token, signal, ...expected }: CallOptions<Value>,
  request: Options,
  timeoutMs: number = TIMEOUT_MS,
): Promise<Outcome<Value>> {
  const isOurs = path.startsWith('/');
  const url = new URL(isOurs ? API_ROOT + path : path, location.href);
  const headers = {
    authorization: isOurs && token ? `Bearer ${token}` : undefined,
    'content-type': isOurs && !request.body ? 'application/json' : undefined,
  };
  // Unlike ky's own time-out, this one also covers a reply that stalls halfway.
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), timeoutMs);
  signal?.addEventListener('abort', () => stop.abort());
  try {
    const options = {
      headers,
      signal: stop.signal,
      retry: 0,
      timeout: false,
      throwHttpErrors: false,
    } as const;
    const response = await ky(url, { ...request, ...options });
    return outcomeOf(response.status, await response.text(), expected);
  } catch {
    return NO_NETWORK;
  } finally {
    clearTimeout(timer);
  }
}

/** A path starts with a slash and goes to the API. A full address goes elsewhere, and never with the token. */
export const client = {
  get<Value>(path: string, options: CallOptions<Value>): Promise<Outcome<Value>> {
    return send(path, options, { method: 'get' });
  },
  post<Value>(path: string, json: object, options: CallOptions<Value>): Promise<Outcome<Value>> {
    return send(path, options, { method: 'post', json });
  },
  put<Value>(path: string, json: object, options: CallOptions<Value>): Promise<Outcome<Value>> {
    return send(path, options, { method: 'put', json });
  },
  delete<Value>(path: string, options: CallOptions<Value>): Promise<Outcome<Value>> {
    return send(path, options, { method: 'delete' });
  },
  postMultipart<Value>(path: string, fields: Fields, options: CallOptions<Value>): Promise<Outcome<Value>> {
    const body = new FormData();
    let bytes = 0;
    for (const [name, value] of Object.entries(fields)) {
      if (value === null || value === undefined) continue;
      if (typeof value === 'object') bytes += value.size;
      body.append(name, typeof value === 'object' ? value : String(value));
    }
    return send(path, options, { method: 'post', body }, UPLOAD_TIMEOUT_MS + bytes / UPLOAD_BYTES_PER_MS);
  },
};
