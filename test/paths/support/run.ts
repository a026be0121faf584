/** Plays moves on the real app and on the chart side by side, and compares the two after each. */
import assert from 'node:assert/strict';
import type { AnyEventObject, AnyMachineSnapshot } from 'xstate';
import { signOut } from '../../../domain/contract/account.ts';
import { transitionId } from '../../../flow/chart.ts';
import {
  begin,
  callsInFlight,
  movesFrom,
  positionOf,
  reloaded,
  takeNamed,
  take,
  type Move,
  type Turn,
} from '../../../flow/turn.ts';
import { statePath } from '../../../machines/position.ts';
import { addressOf, parseAddress } from './addresses.ts';
import { eventually } from './eventually.ts';
import { checkMistakes, checkRequests, checkScreen, same } from './expectations.ts';
import { boxes } from './forms.ts';
import type { Sent } from './network.ts';
import { Person } from './person.ts';
import type { View } from './probe.ts';
import type { Screen, Script } from './script.ts';
import type { Harness } from './harness.ts';
import { replyFor, request } from './wire.ts';

const TOAST_MS = 5000;
const TIMER_MARGIN_MS = 50;

/** Moves of the browser's own, which no chart declares. */
const BROWSER_MOVES = ['reload', 'back', 'forward'] as const;

export function isBrowserMove(id: string) {
  return BROWSER_MOVES.some((move) => move === id);
}

export interface Played {
  id: string;
  from: string;
  /** What it came to for the chart. */
  move?: Move;
}

export class Run {
  readonly played: Played[] = [];
  readonly #person: Person;
  #snapshot: AnyMachineSnapshot;
  #screen: Screen | undefined;
  /** Since the page loaded. */
  #taken: string[] = [];
  #windows: string[] = [];
  #toasts = new Map<string, number>();

  constructor(
    readonly script: Script,
    readonly harness: Harness,
  ) {
    this.#person = new Person(harness);
    this.#snapshot = begin(script.flow);
  }

  get state() {
    return statePath(this.#snapshot.value);
  }

  async possibleMoves() {
    const moves = movesFrom(this.script.flow, this.#snapshot);
    if (!this.#screen) return moves;
    const canGo = {
      reload: true,
      back: !this.script.isOver(this.#snapshot.context) && (await this.harness.canGo('back')),
      forward: await this.harness.canGo('forward'),
    };
    return [
      ...moves,
      ...BROWSER_MOVES.filter((id) => canGo[id]).map((id) => ({ id, name: 'browser', isUsual: false })),
    ];
  }

  async play(id: string) {
    const from = this.state;
    this.played.push({ id, from });
    try {
      // Every other step, so that toasts are seen to go both by time and by the next thing done.
      if (this.played.length % 2 === 0) await this.#letToastsExpire();
      if (id === 'reload') await this.#reload();
      else if (id === 'back' || id === 'forward') await this.#go(id);
      else await this.#perform(takeNamed(this.script.flow, this.#snapshot, id));
    } catch (cause) {
      const replay = `npm run paths -- --run ${this.script.flow.id}:${this.played.map((move) => move.id).join()}`;
      const reason = cause instanceof Error ? cause.message : String(cause);
      throw new Error(`Step ${this.played.length}, ${id} from ${from}: ${reason}\n\nReplay: ${replay}`, {
        cause,
      });
    }
  }

  /** Only where waiting can set off none of the chart's timers. */
  async #letToastsExpire() {
    const isAtRest = movesFrom(this.script.flow, this.#snapshot).every(({ kind }) => kind === 'event');
    if (isAtRest && this.#visibleToasts().length > 0) await this.#person.wait(TOAST_MS + 1);
  }

  #visibleToasts() {
    return [...this.#toasts].filter(([, until]) => until > this.#person.now).map(([toast]) => toast);
  }

  async #perform(next: Turn) {
    const { move } = next;
    if (move.status !== undefined) this.harness.network.answer(replyFor(move));
    else if (move.kind === 'outcome') await this.harness.finishReading();
    else if (move.delayMs) await this.#waitOut(move.delayMs);
    else {
      const driver = this.script.drivers[move.name];
      assert.ok(driver, `No driver for ${move.name}`);
      const { changes } = this.#person;
      await driver(this.#person, move.event, { ...positionOf(this.#snapshot), screen: this.#screen });
      if (this.#person.changes > changes && move.name !== 'EDIT')
        return this.#arrive(this.#afterTyping(move));
    }
    return this.#arrive(next);
  }

  /** A form can hold old typing over answers that were saved since. Putting that right is an EDIT too. */
  #afterTyping(move: Move) {
    const edit = take(this.script.flow, this.#snapshot, { ...move, event: { type: 'EDIT' } });
    this.#taken.push(...edit.transitions);
    return take(this.script.flow, edit.snapshot, move);
  }

  /** A timer must not fire early either. */
  async #waitOut(ms: number) {
    await this.#person.wait(ms - TIMER_MARGIN_MS);
    same('state just before the timer ends', (await this.harness.read()).state, this.state);
    await this.#person.wait(TIMER_MARGIN_MS);
  }

  async #reload() {
    this.#snapshot = reloaded(this.script.flow, this.#snapshot);
    [this.#taken, this.#windows, this.#toasts] = [[], [], new Map()];
    this.harness.network.open.clear();
    await this.harness.reload();
    await this.#land(addressOf(this.#screen!), false);
  }

  async #go(direction: 'back' | 'forward') {
    await this.harness.go(direction);
    const address = await eventually(
      async () => (await this.harness.read()).landedAt ?? assert.fail('The address did not change'),
    );
    await this.#land(address, true);
  }

  /** A busy chart takes no event, and then the screen and its address must stay as they were. */
  async #land(address: string, isRevisit: boolean) {
    const { route, query } = parseAddress(address);
    const event = this.script.eventAt(route, query, isRevisit);
    const move: Move = {
      kind: 'event',
      name: event.type,
      id: address,
      label: address,
      event,
      isUsual: false,
    };
    await this.#arrive(take(this.script.flow, this.#snapshot, move));
  }

  #note(effect: AnyEventObject): Sent[] {
    this.#person.forget(effect);
    if (effect.type === 'retype' && effect.answers) {
      const fields = Object.entries(this.#screen?.fields ?? {}).filter(([name]) => name in effect.answers);
      this.#person.adopt(effect.page, boxes(Object.fromEntries(fields), effect.answers));
    }
    if (effect.type === 'openWindow') this.#windows.push(effect.url);
    if (effect.type === 'toast') {
      const { tone, title = '', message } = effect.toast;
      this.#toasts = new Map([[`${tone}: ${title}${message}`, this.#person.now + TOAST_MS]]);
    }
    return effect.type === 'revokeToken' ? [request(signOut, effect.token)] : [];
  }

  async #arrive({ move, state, snapshot, transitions, effects, call }: Turn) {
    const { screens, endpoints } = this.script;
    const screen = screens[state]?.(snapshot.context) ?? assert.fail(`No screen for ${state}`);
    if (move.kind === 'event' && move.name !== 'EDIT' && transitions.length > 0) this.#toasts.clear();
    const requests = effects.flatMap((effect) => this.#note(effect));
    const endpoint = call && (endpoints[call.name] ?? assert.fail(`No endpoint for ${call.name}`));
    if (call && endpoint?.request) requests.push(endpoint.request(call.input));
    const inFlight = callsInFlight(snapshot).filter(({ name }) => 'request' in endpoints[name]!);
    [this.#snapshot, this.#screen, this.#person.form] = [snapshot, screen, screen.form?.keptAs];
    this.#taken.push(...transitions);
    this.played.at(-1)!.move = move;

    await eventually(async () => {
      const view = await this.harness.read();
      same('errors in the page', this.harness.errors, []);
      same('state', view.state, state);
      same('transitions', takenIn(view), this.#taken);
      checkScreen(view, screen, this.#person.typedIn(screen.form?.keptAs));
      checkMistakes(view, screen, move);
      same('toasts', view.toasts.toSorted(), this.#visibleToasts().toSorted());
      same('new windows', view.openedWindows, this.#windows);
      checkRequests(this.harness.network.sent, requests);
      same('number of calls in flight', this.harness.network.open.size, inFlight.length);
    });
    this.harness.network.sent = [];
  }
}

/** What the app's own actor did. */
function takenIn({ microsteps }: View) {
  return microsteps.flatMap(({ transitions }) => transitions.map(transitionId));
}
