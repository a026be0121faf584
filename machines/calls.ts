import { fromPromise, type PromiseActorLogic } from 'xstate';
import type { Answers } from '../domain/form.ts';

export interface Toast {
  tone: 'success' | 'warning' | 'error';
  title?: string;
  message: string;
}

/** Why a call did not succeed. A call resolves with one and never rejects, so each is a branch of the chart. */
export interface Problem {
  /**
   * - `refused`: the server said no.
   * - `signedOut`: it wants a PIN.
   * - `failed`: no answer, or none that could be used; trying again may work.
   * - `unsupported`: this server does not have an optional call.
   */
  kind: 'refused' | 'signedOut' | 'failed' | 'unsupported';
  toast: Toast;
  errorCode?: string | undefined;
  reason?: string | undefined;
  errors?: Record<string, string> | undefined;
  /** What another tab or device saved, for each answer that this one changed too. */
  conflicts?: Answers | undefined;
  /** The one whose owner is in doubt. */
  application?: { submitted_on: string; loan_amount: number } | undefined;
}

export type Outcome<Value> = { kind: 'ok'; value: Value } | Problem;

export type Call<Input, Value> = PromiseActorLogic<Outcome<Value>, Input>;

/** The event with which a call finishes. */
export interface Ended<Value = unknown> {
  type: string;
  output: Outcome<Value>;
}

/** Declares a call's types. The app supplies the real one with `provide`. */
export function call<Input, Value>(): Call<Input, Value> {
  return fromPromise(() => Promise.reject(new Error('This call was not provided to the chart')));
}

/** Samples and paths know a call by its id, so that is always its name. */
export const calling = <const Name extends string>(name: Name) => ({ id: name, src: name }) as const;

export function problemOf({ output }: Ended): Problem | null {
  return output.kind === 'ok' ? null : output;
}

export function valueOf<Value>({ output }: Ended<Value>): Value | undefined {
  return output.kind === 'ok' ? output.value : undefined;
}

export function refusedWith(event: Ended, ...errorCodes: string[]): boolean {
  return errorCodes.includes(problemOf(event)?.errorCode ?? '');
}

type Ending = { event: { type: string; output?: Outcome<unknown> } };

/** The guards that any call's branches may use. */
export const endings = {
  isOk: ({ event }: Ending): boolean => event.output?.kind === 'ok',
  isRefused: ({ event }: Ending): boolean => event.output?.kind === 'refused',
  isSignedOut: ({ event }: Ending): boolean => event.output?.kind === 'signedOut',
  isUnsupported: ({ event }: Ending): boolean => event.output?.kind === 'unsupported',
  hasFailed: ({ event }: Ending): boolean => event.output?.kind === 'failed',
};
