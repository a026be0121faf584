/** Typed ways to write guards, actions and branches beside the state that uses them. */
import { assign, enqueueActions, type AnyEventObject, type MachineContext } from 'xstate';
import type { Ended } from './calls.ts';

/** One event for each of the types. */
export type Each<Type extends string, Fields = unknown> = Type extends string
  ? { type: Type } & Fields
  : never;

type Reading<Context, Cause, Result> = (context: Context, cause: Cause) => Result;

export type Guard<Context, Event = unknown> = (now: { context: Context; event: Event }) => boolean;
export type Action<Context, Event = unknown> = (now: { context: Context; event: Event }) => void;

interface Makers<Context, Effect> {
  /** The diagram and the path tests know a guard by this name. */
  guard: <Event>(name: string, holds: Reading<Context, Event, boolean>) => Guard<Context, Event>;
  /** Changes the context. */
  update: <Event>(change: Reading<Context, Event, Partial<Context>>) => Action<Context, Event>;
  /** Changes the context with the value of a call that succeeded. */
  keep: <Value>(change: Reading<Context, Value, Partial<Context>>) => Action<Context, Ended<Value>>;
  /** Asks the app to do something, unless it gives nothing. */
  effect: <Event>(ask: Reading<Context, Event, Effect | false | null | undefined>) => Action<Context, Event>;
}

type Untyped<Result, Cause = AnyEventObject> = Reading<MachineContext, Cause, Result>;
type Now = { context: MachineContext; event: AnyEventObject };

const MAKERS = {
  guard: (name: string, holds: Untyped<boolean>) =>
    Object.defineProperty(({ context, event }: Now) => holds(context, event), 'name', { value: name }),
  update: (change: Untyped<object>) => assign(({ context, event }: Now) => change(context, event)),
  keep: (change: Untyped<object, unknown>) =>
    assign(({ context, event }: Now) =>
      event.output.kind === 'ok' ? change(context, event.output.value) : {},
    ),
  effect: (ask: Untyped<AnyEventObject | false>) =>
    enqueueActions(({ context, event, enqueue }) => {
      const effect = ask(context, event);
      if (effect) enqueue.emit(effect);
    }),
};

/** Each names only the context and the event that it reads, so a chart takes it wherever it has those. */
export function makersFor<Context, Effect>(): Makers<Context, Effect> {
  return MAKERS as unknown as Makers<Context, Effect>;
}

type Branch<Does> = { target: string; description: string; actions: NoInfer<Does> | undefined };

/** One branch of a decision or of a call's ending. The first whose guard holds is taken. */
export const when = <const Holds, const Does = never>(
  guard: Holds,
  target: string,
  description: string,
  actions?: Does,
): Branch<Does> & { guard: Holds } => ({ guard, target, description, actions });

export function otherwise<const Does = never>(
  target: string,
  description: string,
  actions?: Does,
): Branch<Does> {
  return { target, description, actions };
}
