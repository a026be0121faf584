import { useRouter, type RegisteredRouter } from '@tanstack/react-router';
import { useSelector } from '@xstate/react';
import { useLayoutEffect, type ComponentType, type ReactNode } from 'react';
import {
  createActor,
  type AnyActorRef,
  type AnyMachineSnapshot,
  type AnyStateMachine,
  type EventObject,
  type InspectionEvent,
} from 'xstate';
import { signOut } from '../../domain/contract/account.ts';
import type { LoanEffect } from '../../machines/loan/events.ts';
import { send, type Tries } from '../api/client.ts';
import { httpLookups } from '../api/lookups.ts';
import { connectAddress, type Translation } from './bridge.ts';
import { LookupsContext, type Lookups } from './lookups.ts';
import { sessionStore } from '../storage.ts';
import { clearToast, showToast } from './Toasts.tsx';
import { TypedAnswers, TypedAnswersContext } from './typed-answers.ts';
import type { View } from './view.ts';
import { stamper } from './writer.ts';

declare global {
  /** The path tests set this before the page loads, to see which transitions the shipped actor takes. */
  var inspectFlow: ((event: InspectionEvent) => void) | undefined;
}

interface Wiring<Snapshot extends AnyMachineSnapshot, Event> {
  /** The chart with its calls. */
  machine: (tries: Tries) => AnyStateMachine;
  toStored: (context: Snapshot['context']) => unknown;
  fromStored: (stored: unknown) => Partial<Snapshot['context']>;
  address: Translation<Snapshot, Event>;
  /** The token with which to look up an account's name, if one can be. */
  lookupToken?: (context: Snapshot['context']) => string | undefined;
  Screen: ComponentType<View<Event, Snapshot>>;
}

/** A flow's actor with all that is wired to it. It lives outside React, for as long as the router does. */
interface Runtime {
  actor: AnyActorRef;
  /** Sends what a person did. */
  act: (event: EventObject) => void;
  typed: TypedAnswers;
  lookups: Lookups;
}

/** A route component that runs a flow. Each router gets one runtime, however often React mounts it. */
export function flowComponent<Snapshot extends AnyMachineSnapshot, Event extends EventObject>(
  name: string,
  { machine, toStored, fromStored, address, lookupToken, Screen }: Wiring<Snapshot, Event>,
): ComponentType {
  const runtimes = new WeakMap<RegisteredRouter, Runtime>();
  const connected = new WeakSet<RegisteredRouter>();

  function start(router: RegisteredRouter): Runtime {
    const store = sessionStore(name);
    const typed = new TypedAnswers(store);
    const input = fromStored(store.read('draft'));
    const actor = createActor(machine({ requestId: () => typed.requestId(), stamp: stamper(store) }), {
      input,
      inspect: globalThis.inspectFlow,
    });
    actor.subscribe(({ context }) => store.write('draft', toStored(context)));
    actor.on('*', (effect: LoanEffect) => {
      if (effect.type === 'toast') showToast(effect.toast);
      // Nobody waits for this: the token has already left the browser, and expires by itself.
      else if (effect.type === 'revokeToken') void send(signOut, {}, effect);
      else if (effect.type === 'openWindow') window.open(effect.url, '_blank', 'noopener,noreferrer');
      else typed.apply(effect);
    });
    const lookups = httpLookups(() => lookupToken?.(actor.getSnapshot().context));
    function act(event: EventObject): void {
      // A toast is about the last thing that they did, so it goes when they do the next.
      if (event.type !== 'EDIT' && actor.getSnapshot().can(event)) clearToast();
      actor.send(event);
    }
    const runtime = { actor: actor.start(), act, typed, lookups };
    runtimes.set(router, runtime);
    return runtime;
  }

  return function Flow(): ReactNode {
    const router = useRouter();
    const { actor, act, typed, lookups } = runtimes.get(router) ?? start(router);
    const snapshot = useSelector(actor, (current: Snapshot) => current);

    useLayoutEffect(() => {
      if (connected.has(router)) return;
      connected.add(router);
      connectAddress(router, actor, act, address);
    }, [router, actor, act]);

    return (
      <TypedAnswersContext value={typed}>
        <LookupsContext value={lookups}>
          <Screen snapshot={snapshot} send={act} />
        </LookupsContext>
      </TypedAnswersContext>
    );
  };
}
