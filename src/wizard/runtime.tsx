import { useRouter, type AnyRouter } from '@tanstack/react-router';
import { useSelector } from '@xstate/react';
import { useLayoutEffect, type ComponentType, type ReactNode } from 'react';
import type { ActorRef, AnyMachineSnapshot, EventObject } from 'xstate';
import { LookupsContext, type Lookups } from './lookups.ts';
import { TypedAnswersContext, type TypedAnswers } from './typed-answers.ts';

/** A flow's actor with all that is wired to it. It lives outside React, for as long as the router does. */
export interface Runtime<Actor> {
  actor: Actor;
  typed: TypedAnswers;
  lookups: Lookups;
  connect: (router: AnyRouter) => void;
}

export type FlowActor<Snapshot extends AnyMachineSnapshot, Event extends EventObject> = Pick<
  ActorRef<Snapshot, Event>,
  'send' | 'subscribe' | 'getSnapshot'
>;

/** A route component that shows a flow's screen. Each router gets one runtime, however often React mounts it. */
export function flowComponent<Snapshot extends AnyMachineSnapshot, Event extends EventObject>(
  create: () => Runtime<FlowActor<Snapshot, Event>>,
  Screen: ComponentType<{ snapshot: Snapshot; send: (event: Event) => void }>,
): ComponentType {
  const runtimes = new WeakMap<AnyRouter, ReturnType<typeof create>>();
  const connected = new WeakSet<AnyRouter>();

  function runtimeFor(router: AnyRouter): ReturnType<typeof create> {
    const runtime = runtimes.get(router) ?? create();
    runtimes.set(router, runtime);
    return runtime;
  }

  return function Flow(): ReactNode {
    const router = useRouter();
    const { actor, typed, lookups, connect } = runtimeFor(router);
    const snapshot = useSelector(actor, (current) => current);

    useLayoutEffect(() => {
      if (connected.has(router)) return;
      connected.add(router);
      connect(router);
    }, [router, connect]);

    return (
      <TypedAnswersContext value={typed}>
        <LookupsContext value={lookups}>
          <Screen snapshot={snapshot} send={actor.send} />
        </LookupsContext>
      </TypedAnswersContext>
    );
  };
}
