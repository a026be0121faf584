/** Calls the API as any program could, with none of the site's code. */
import { must } from '../must.ts';
import { pdfSaying } from '../../flow/samples/files.ts';

/** Held here, because the jsdom player gives the app a scripted one. */
const { fetch } = globalThis;

export type Fields = Record<string, unknown>;

/** Whatever the server sent, for the caller to check. */
export type Json = ReturnType<typeof JSON.parse>;

export interface Reply {
  status: number;
  headers: Headers;
  body: Json;
}

/** Each is whole, and takes any content after it. The pictures are one white dot. */
export const HEADS = {
  png: atob(
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAACXBIWXMAAAPoAAAD6AG1e1JrAAAADElEQVQImWP4//8/AAX+Av5Y8msOAAAAAElFTkSuQmCC',
  ),
  jpg: atob(
    '/9j/2wBDAAYEBQYFBAYGBQYHBwYIChAKCgkJChQODwwQFxQYGBcUFhYaHSUfGhsjHBYWICwgIyYnKSopGR8tMC0oMCUoKSj/wAALCAABAAEBAREA/8QAFAABAAAAAAAAAAAAAAAAAAAACP/EABQQAQAAAAAAAAAAAAAAAAAAAAD/2gAIAQEAAD8AVL//2Q==',
  ),
  pdf: pdfSaying('A sample'),
};

export function formOf(fields: Fields): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    if (value === undefined) continue;
    form.append(name, value instanceof File || typeof value === 'string' ? value : JSON.stringify(value));
  }
  return form;
}

export interface ApiClient {
  token: string | undefined;
  send(method: string, path: string, body?: RequestInit['body'], headers?: object): Promise<Reply>;
  get(path: string): Promise<Reply>;
  post(path: string, body?: Fields): Promise<Reply>;
  put(path: string, body: Fields): Promise<Reply>;
  upload(path: string, fields: Fields): Promise<Reply>;
}

/** `url` may be a function, to pick a server for each call. */
export function apiClient(url: string | (() => string), token?: string): ApiClient {
  const send: ApiClient['send'] = async (method, path, body, headers) => {
    const response = await fetch(`${typeof url === 'string' ? url : url()}/api${path}`, {
      method,
      body,
      headers: { ...(client.token && { authorization: `Bearer ${client.token}` }), ...headers },
    });
    return { status: response.status, headers: response.headers, body: await response.json() };
  };
  const asJson = { 'content-type': 'application/json' };
  const client: ApiClient = {
    token,
    send,
    get: (path) => send('GET', path),
    post: (path, body = {}) => send('POST', path, JSON.stringify(body), asJson),
    put: (path, body) => send('PUT', path, JSON.stringify(body), asJson),
    upload: (path, fields) => send('POST', path, formOf(fields)),
  };
  return client;
}

export async function succeeds(call: Promise<Reply>): Promise<Json> {
  const { status, body } = await call;
  if (status !== 200) throw new Error(`Expected success, but got ${status}: ${JSON.stringify(body)}`);
  return body;
}

export const tokenIn = (documentsUrl: string): string => must(documentsUrl.split('token=')[1]);
