import { fromPromise, type PromiseActorLogic } from 'xstate';
import type { Toast } from './toasts.ts';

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
  code?: string | undefined;
  reason?: string | undefined;
  errors?: Record<string, string> | undefined;
}

export type Outcome<Value> = { kind: 'ok'; value: Value } | Problem;

export type Call<Input, Value> = PromiseActorLogic<Outcome<Value>, Input>;

/** The event with which each call finishes. A chart gives every invoke the id of its call. */
export type Finished<Calls> = {
  [Name in keyof Calls & string]: Calls[Name] extends PromiseActorLogic<infer Output, infer _Input>
    ? { type: `xstate.done.actor.${Name}`; output: Output }
    : never;
}[keyof Calls & string];

/** Declares a call's types. The app supplies the real one with `provide`. */
export function call<Input, Value>(): Call<Input, Value> {
  return fromPromise(() => Promise.reject(new Error('This call was not provided to the chart')));
}

type AnyEvent = { type: string; output?: Outcome<unknown> };

export function endedAs(event: AnyEvent, kind: Outcome<unknown>['kind']): boolean {
  return event.output?.kind === kind;
}

export function problemOf({ output }: AnyEvent): Problem | null {
  return output && output.kind !== 'ok' ? output : null;
}

export function refusedWith(event: AnyEvent, ...codes: string[]): boolean {
  return codes.includes(problemOf(event)?.code ?? '');
}

/** For actions that sit behind an `isOk` guard. */
export function valueOf<Value>(outcome: Outcome<Value>): Value {
  if (outcome.kind !== 'ok') throw new Error(`A call that ended as ${outcome.kind} has no value`);
  return outcome.value;
}
