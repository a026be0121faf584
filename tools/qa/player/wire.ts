/** Requests and replies. Nothing here comes from the app's client or its contract. */
import type { Move } from '../../../flow/moves.ts';
import type { Outcome } from '../../../machines/calls.ts';
import { describeFile, isForm, type Reply, type Sent } from './network.ts';

/** `to` is such as `POST /application/submit`, and ends in ` form` for a call that takes a file. */
export function request(to: string, token: string | null, fields: object = {}): Sent {
  const [method, path = '', takesFile] = to.split(' ');
  const given = Object.entries(fields)
    .filter(([, value]) => value !== null && value !== undefined)
    .map(([name, value]) => [name, value instanceof File ? describeFile(value) : String(value)]);
  const { id = '', ...others } = fields as { id?: string };
  const sent = { to: `${method} /api${path.replace(':id', id)}`, token: token && `Bearer ${token}` };
  if (takesFile) return { ...sent, multipart: Object.fromEntries(given) };
  if (method !== 'GET') return { ...sent, json: others };
  return given.length > 0 ? { ...sent, to: `${sent.to}?${new URLSearchParams(given)}` } : sent;
}

export function replyFor({ id, status = 200, event }: Move): Reply {
  const outcome: Outcome<{ hasAddedCalls?: boolean }> = event.output;
  if (status === 0) return null;
  if (id.endsWith('Page')) return { status, body: '<h1>Buy more data</h1>' };
  if (id.endsWith('.late')) return { status, body: { status: 'success', is_late: true } };
  // The app works that one out for itself.
  if (outcome.kind === 'ok')
    return { status, body: { status: 'success', ...outcome.value, hasAddedCalls: undefined } };
  if (outcome.kind === 'unsupported') return { status, body: {} };
  // What a failing server says about itself must never reach the applicant.
  const message = status === 500 ? 'TypeError: undefined is not a function' : outcome.toast.message;
  const { errorCode: error_code, reason, errors, conflicts, changed, application } = outcome;
  if (status === 403 && !error_code) return { status, body: { message } };
  return {
    status,
    body: { status: 'error', message, error_code, reason, errors, conflicts, changed, application },
  };
}

/** A call gets 30 seconds. An upload gets two minutes, and one more second for each 5 kB. */
export async function timeLimitOf(sent: Request): Promise<number> {
  if (!isForm(sent)) return 30_000;
  const parts = [...(await sent.clone().formData()).values()];
  return Math.ceil(parts.reduce((ms, part) => ms + (typeof part === 'string' ? 0 : part.size / 5), 120_000));
}
