/** A call as it reaches the real server. */
import { apiClient, formOf, type Fields, type Reply } from '../../test-server/api-client.ts';

export interface RealCall {
  method: string;
  path: string;
  token?: string | undefined;
  fields?: Fields;
  isForm?: boolean;
  /** Only a throwaway server heeds this: see test-server/clock.js. */
  laterByMs?: number;
}

export function sendTo(
  url: string,
  { method, path, token, fields = {}, isForm, laterByMs }: RealCall,
): Promise<Reply> {
  const api = apiClient(url, token);
  const headers = laterByMs ? { 'x-test-later': `${laterByMs}` } : {};
  if (method === 'GET')
    return api.send(
      method,
      `${path}?${new URLSearchParams(fields as Record<string, string>)}`,
      null,
      headers,
    );
  return isForm
    ? api.send(method, path, formOf(fields), headers)
    : api.send(method, path, JSON.stringify(fields), { ...headers, 'content-type': 'application/json' });
}
