import ky, { type Options } from 'ky';
import type * as v from 'valibot';
import type { Call, Read } from '../../domain/contract/call.ts';
import type { Outcome } from '../../machines/calls.ts';
import { NO_NETWORK, outcomeOf } from './catalogue.ts';

const API_ROOT: string = (import.meta.env.VITE_API_ROOT || '/api').replace(/\/$/, '');

const TIMEOUT_MS = 30_000;
/** An upload gets two minutes, and more for each byte: enough for a 2G link. */
const UPLOAD_TIMEOUT_MS = 120_000;
const UPLOAD_BYTES_PER_MS = 5;

/** How the server tells a second try from a second request. */
export interface Tries {
  /** The same across retries and reloads. */
  requestId: () => string;
  /** A new one for each try. */
  stamp: () => { writer: string; attempt: number };
}

interface Sending {
  token?: string | null;
  file?: File | null;
  signal?: AbortSignal;
  /** It goes on after the page has closed. */
  keepalive?: boolean;
}

function asText(fields: object): [string, string][] {
  return Object.entries(fields).flatMap(([name, value]) =>
    value === null || value === undefined ? [] : [[name, String(value)]],
  );
}

function payload({ method, request, takesFile }: Call, fields: object, file: Sending['file']): Options {
  if (method === 'GET') return request ? { searchParams: asText(fields) } : {};
  if (!takesFile) return { json: fields };
  const body = new FormData();
  for (const [name, text] of asText(fields)) body.append(name, text);
  if (file) body.append('file', file);
  return { body };
}

/**
 * Makes a call of the contract. It never retries, since the chart decides that, and never rejects. A path that is
 * a full address goes elsewhere, and never with the token.
 */
export async function send<Of extends Call>(
  call: Of,
  fields: v.InferInput<NonNullable<Of['request']>> & object,
  { token, file, signal, keepalive }: Sending = {},
): Promise<Outcome<Read<Of>>> {
  const { method, path, takesFile } = call;
  const isOurs = path.startsWith('/');
  const headers = {
    authorization: isOurs && token ? `Bearer ${token}` : undefined,
    'content-type': isOurs && !takesFile ? 'application/json' : undefined,
  };
  // Unlike ky's own time-out, this one also covers a reply that stalls halfway.
  const stop = new AbortController();
  const timeoutMs = takesFile ? UPLOAD_TIMEOUT_MS + (file?.size ?? 0) / UPLOAD_BYTES_PER_MS : TIMEOUT_MS;
  const timer = setTimeout(() => stop.abort(), timeoutMs);
  signal?.addEventListener('abort', () => stop.abort());
  try {
    const response = await ky(new URL(isOurs ? API_ROOT + path : path, location.href), {
      ...payload(call, fields, file),
      method,
      headers,
      keepalive,
      signal: stop.signal,
      retry: 0,
      timeout: false,
      throwHttpErrors: false,
    });
    return outcomeOf(call, response.status, await response.text());
  } catch {
    return NO_NETWORK;
  } finally {
    clearTimeout(timer);
  }
}
