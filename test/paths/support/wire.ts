/** Requests and replies as the API's contract has them. Nothing here comes from the app's client. */
import type { Move } from '../../../flow/step.ts';
import type { Outcome } from '../../../machines/calls.ts';
import { describeFile, type Reply, type Sent } from './network.ts';
import type { Endpoint } from './script.ts';

type Token = string | null;

/** `call` is a method and a path, such as `GET /application/start`. */
export function request(call: string, token: Token, json?: object): Sent {
  return { to: call.replace(' ', ' /api'), token: token && `Bearer ${token}`, json };
}

export function upload(
  call: string,
  token: Token,
  parts: Record<string, string | number | File | null | undefined>,
): Sent {
  const given = Object.entries(parts).flatMap(([name, value]) => {
    if (value === null || value === undefined) return [];
    return [[name, typeof value === 'object' ? describeFile(value) : String(value)]];
  });
  return { ...request(call, token), multipart: Object.fromEntries(given) };
}

export function replyFor({ status = 200, event }: Move, endpoint: Endpoint): Reply {
  const outcome: Outcome<object> = event.output;
  if (status === 0) return null;
  if (outcome.kind === 'ok')
    return { status, body: { status: 'success', ...(endpoint.reply?.(outcome.value) ?? outcome.value) } };
  if (outcome.kind === 'unsupported') return { status, body: {} };
  // What a failing server says about itself must never reach the applicant.
  const message = status === 500 ? 'TypeError: undefined is not a function' : outcome.toast.message;
  const { code: error_code, reason, errors } = outcome;
  return { status, body: { status: 'error', message, error_code, reason, errors } };
}
