/** The ways in which any call can end, each with the toast that the error catalogue promises for it. */
import { MESSAGES } from '../../domain/messages.ts';
import type { Outcome, Problem, Toast } from '../../machines/calls.ts';
import type { Sample } from '../flow.ts';

/** What another server or a loan officer says. Every other message in a sample is the product's own, word for word. */
export const NOT_OURS = {
  gateway: 'Forbidden',
  timedOut: 'Request timeout',
  forbidden: 'This request is not allowed.',
  declined: 'We could not accept these details.',
  askForId: 'Your ID is blurred. <b>Please</b> retake it.',
  askForStatement: 'We need all six months.',
  whyLess: 'A longer tenor suits your statement.',
  whyNot: 'We could not confirm your employer.',
};

export function ok<Value>(value: Value): Outcome<Value> {
  return { kind: 'ok', value };
}

function problem(label: string, status: number, data: Problem): Sample<Problem> {
  return { label, status, data: () => data };
}

export function refusal(
  label: string,
  status: number,
  errorCode: string,
  message: string,
  more?: Partial<Problem>,
): Sample<Problem> {
  return problem(label, status, { kind: 'refused', toast: { tone: 'error', message }, errorCode, ...more });
}

export function unauthorised(label: string, errorCode: string, message: string): Sample<Problem> {
  return problem(label, 401, { kind: 'signedOut', toast: { tone: 'warning', message }, errorCode });
}

const SERVER_FAULT: Toast = {
  tone: 'error',
  message: 'Something went wrong! This is likely from us, we will fix it soon. Please try again later',
};

/** It looks like a refusal, and is none. */
function passing(
  label: string,
  status: number,
  errorCode: string | undefined,
  message: string,
): Sample<Problem> {
  const data = { kind: 'failed', toast: { tone: 'error', message }, errorCode } as const;
  return { ...problem(label, status, data), isVariant: true };
}

const NO_NETWORK: Problem = {
  kind: 'failed',
  toast: { tone: 'error', message: 'Unknown Error! Please check your internet and try again later' },
};

/** To the browser it is just like `networkDown`, where the work is not done. */
export const replyLost = problem('The server does the work, and its reply is lost', 0, NO_NETWORK);

export const NO_ANSWERS = {
  networkDown: problem('The network is down', 0, NO_NETWORK),
  serverFault: problem('The server fails', 500, { kind: 'failed', toast: SERVER_FAULT }),
  tooMany: passing(
    'The server has had too many requests',
    429,
    'too_many_requests',
    'That is too many tries for now. Please try again in a minute.',
  ),
  unavailable: passing(
    'The database is down',
    503,
    'unavailable',
    'We cannot reach our records just now. Nothing is lost. Please try again in a moment.',
  ),
  gateway: passing('A gateway turns the request away', 403, undefined, NOT_OURS.gateway),
  proxyPage: passing('A proxy answers with its own error page', 502, undefined, SERVER_FAULT.message),
  otherPage: passing('The network answers with a page of its own', 200, undefined, SERVER_FAULT.message),
  late: { ...problem('A later try has taken its place', 200, NO_NETWORK), isVariant: true },
  timedOut: passing('A gateway says that the request took too long', 408, undefined, NOT_OURS.timedOut),
};

export const unsupported = problem('The site’s API lacks this optional feature', 404, {
  kind: 'unsupported',
  toast: SERVER_FAULT,
});

/** A 200 whose own status is not "success". */
export const declined = problem('The server declines, with a reason', 200, {
  kind: 'refused',
  toast: { tone: 'warning', message: NOT_OURS.declined },
});

export function invalidField(field: string, message: string): Sample<Problem> {
  const errors = { [field]: message };
  return refusal('The server refuses an answer', 422, 'invalid', MESSAGES.invalidForm, { errors });
}
