/** Plays moves on the real app and on the chart side by side, and compares the two after each. */
import assert from 'node:assert/strict';
import type { AnyEventObject, AnyMachineSnapshot } from 'xstate';
import { isDeclared, transitionId } from '../../../flow/chart.ts';
import {
  begin,
  callsInFlight,
  LEAVE,
  movesFrom,
  positionOf,
  reloaded,
  take,
  tryNamed,
  type Move,
  type PathStep,
} from '../../../flow/moves.ts';
import { stepLines } from '../../../flow/report.ts';
import { metaOf, statePath } from '../../../machines/position.ts';
import { must } from '../../must.ts';
import { PAGES } from './pages.ts';
import { addressOf, parseAddress } from './addresses.ts';
import type { ControlCheck } from './dry-run.ts';
import { eventually } from './eventually.ts';
import { checkInView, checkMistakes, checkRequests, checkScreen } from './expectations.ts';
import { linksOn } from './links.ts';
import { has, same } from './mismatch.ts';
import type { Reply, Sent } from './network.ts';
import { Person } from './person.ts';
import type { View } from './probe.ts';
import type { Planned, Screen, Script } from './script.ts';
import type { BrowserTab } from './tab.ts';
import { replyFor, request, timeLimitOf } from './wire.ts';
import { leftBeside, Witness } from './witness.ts';

const TOAST_MS = 5000;
const TIMER_MARGIN_MS = 50;

const TYPING: Move = {
  kind: 'event',
  name: 'EDIT',
  id: 'EDIT.begin',
  label: 'Type',
  event: { type: 'EDIT' },
  isUsual: false,
};

/** Moves of the browser's own, which no chart declares. */
const BROWSER_MOVES = ['reload', 'back', 'forward'] as const;

export function isBrowserMove(id: string): boolean {
  return BROWSER_MOVES.some((move) => move === id);
}

export interface Played {
  id: string;
  from: string;
  /** What it came to for the chart. */
  move?: Move;
}

export interface Extras {
  /** What is being played, unless it is made up along the way. */
  path?: Planned;
  /** Fails for a control that no path uses. */
  checkControls?: ControlCheck;
  /** Ends a call in place of the script. `from` is the chart before it ends. */
  answer?: (request: Request, from: AnyMachineSnapshot, next: PathStep) => Promise<Reply>;
  /** Further checks, given how many moves have been played. */
  afterMove?: (count: number) => Promise<void>;
}

export class Run {
  readonly played: Played[] = [];
  lastSeen: View | undefined;
  readonly #person: Person;
  readonly #witness = new Witness();
  #snapshot: AnyMachineSnapshot;
  #screen: Screen | undefined;
  /** Since the page loaded. */
  #taken: string[] = [];
  #windows: string[] = [];
  #calledAt = 0;
  #toasts = new Map<string, number>();

  constructor(
    readonly script: Script,
    readonly tab: BrowserTab,
    readonly extras: Extras = {},
  ) {
    this.#person = new Person(tab);
    this.#snapshot = begin(script.flow);
    tab.network.onUnsent = (sent) => {
      const { step } = Object(sent.json);
      const form = step === 'start' ? 'startDetails' : step;
      this.#witness.overhears(sent, this.#person.typedIn(form));
      this.#person.unsent.delete(form);
    };
  }

  get state(): string {
    return statePath(this.#snapshot.value);
  }

  async possibleMoves(): Promise<Pick<Move, 'id' | 'name' | 'isUsual'>[]> {
    const moves = movesFrom(this.script.flow, this.#snapshot);
    if (!this.#screen) return moves;
    const canGo = {
      reload: true,
      back: !this.script.isOver(this.#snapshot.context) && (await this.tab.canGo('back')),
      forward: await this.tab.canGo('forward'),
    };
    return [
      ...moves,
      ...BROWSER_MOVES.filter((id) => canGo[id]).map((id) => ({ id, name: 'browser', isUsual: false })),
    ];
  }

  /** The command that plays the moves so far again, in the same way. */
  replay(): string {
    const { path } = this.extras;
    const moves = `${this.script.flow.id}:${this.played.map(({ id }) => id).join()}`;
    return `npm run paths -- --run ${path?.lines ? path.id : moves}${process.env.PATHS_FLAGS ?? ''}`;
  }

  async play(id: string): Promise<void> {
    const from = this.state;
    this.played.push({ id, from });
    try {
      // Every other step, so that toasts are seen to go both by time and by the next thing done.
      if (this.played.length % 2 === 0) await this.#letToastsExpire();
      if (id === 'slowly') this.#person.isSlow = true;
      else if (id === 'reload') await this.#reload();
      else if (id === 'back' || id === 'forward') await this.#go(id);
      else if (id.startsWith('link.')) await this.#followLink(decodeURIComponent(id.slice('link.'.length)));
      else await this.#perform(this.#next(id));
      await this.extras.afterMove?.(this.played.length);
    } catch (cause) {
      const reason = cause instanceof Error ? cause.message : String(cause);
      const where = `${this.extras.path?.id ?? 'A walk'}, step ${this.played.length}, ${id} from ${from}`;
      throw new Error(`${where}: ${reason}\n\nReplay: ${this.replay()}`, { cause });
    }
  }

  /** The chart is the model, so the listing is what holds the chart itself to account. */
  #next(id: string): PathStep {
    const { flow } = this.script;
    // An earlier move's typing may have been the first change, which whoever planned the path could not know.
    const next =
      tryNamed(flow, this.#snapshot, id) ??
      (id === TYPING.id ? take(flow, this.#snapshot, TYPING) : undefined);
    if (!next)
      has(
        'moves that the chart takes here',
        movesFrom(flow, this.#snapshot).map((one) => one.id),
        id,
      );
    const listed = this.extras.path?.lines?.[this.played.length - 1];
    if (listed)
      same('step. If the chart was meant to change, run: npm run generate', stepLines(flow, [must(next)]), [
        listed,
      ]);
    return must(next);
  }

  /** Only where waiting can set off none of the chart's timers. */
  async #letToastsExpire() {
    const isAtRest = movesFrom(this.script.flow, this.#snapshot).every(({ kind }) => kind === 'event');
    if (isAtRest && this.#visibleToasts().length > 0) await this.#person.wait(TOAST_MS + 1);
  }

  #visibleToasts() {
    return [...this.#toasts].filter(([, until]) => until > this.#person.now).map(([toast]) => toast);
  }

  async #perform(next: PathStep) {
    const { move } = next;
    if (move === LEAVE) return this.#leave(next);
    if (move.status !== undefined) await this.#answer(next);
    else if (move.kind === 'outcome') await this.tab.finishReading();
    else if (move.delayMs) await this.#waitOut(move.delayMs);
    // Escape closes whatever dialog a button can.
    else if (
      move.name === 'CANCEL' &&
      this.#screen?.dialog &&
      !this.#snapshot.hasTag('busy') &&
      this.played.length % 2 === 0
    )
      await this.tab.pressEscape();
    else {
      const driver = this.script.drivers[move.name];
      assert.ok(driver, `No driver for ${move.name}`);
      const { changes } = this.#person;
      if (this.#witness.forgetsAll(move)) await this.tab.happen({ leftIn: leftBeside(this.script.flow.id) });
      await driver(this.#person, move.event, {
        ...positionOf(this.#snapshot),
        screen: this.#screen,
        sample: move.id,
      });
      if (this.#person.changes > changes && move.name !== 'EDIT') next = this.#afterTyping(move);
    }
    const [before, route] = [this.lastSeen, this.#screen?.route];
    const { mistakes, entriesAdded } = await this.#arrive(next, true);
    // A redirect that left an entry would throw Back forward again.
    const { cameBy } = this.#person;
    if (before && route && cameBy !== 'link') {
      const expected = Number(!cameBy && route !== must(this.#screen).route);
      same('number of new history entries', entriesAdded - before.entriesAdded, expected);
    }
    if (!next.snapshot.hasTag('busy')) this.#person.cameBy = undefined;
    else if (route !== must(this.#screen).route && !metaOf(next.snapshot)?.route)
      this.#person.cameBy ??= 'address';
    if (move.name === 'INVALID' && mistakes[0]) await this.#goToMistake(mistakes[0]);
    return undefined;
  }

  async #answer(next: PathStep) {
    const { network } = this.tab;
    const [request] = network.open.values();
    const limitMs = await timeLimitOf(must(request));
    const isTimed = movesFrom(this.script.flow, this.#snapshot).some(({ kind }) => kind === 'timer');
    // A network is down in two ways, and the app must give up on a call that stalls.
    const stalls =
      next.move.id.endsWith('.networkDown') &&
      !isTimed &&
      (this.state.endsWith('.slow') || this.played.length % 2 === 0);
    const reply = await (this.extras.answer?.(must(request), this.#snapshot, next) ?? replyFor(next.move));
    this.#witness.hears(reply);
    if (stalls) await this.#waitOut(this.#calledAt + limitMs - this.#person.now);
    else network.answer(reply);
  }

  /** The first line in the list of mistakes leads to the first box that is wrong. */
  async #goToMistake(line: string) {
    await this.tab.press(line);
    const { fields, focusedField } = await this.tab.read();
    same(`box that "${line}" leads to`, focusedField, fields.find(({ error }) => error !== null)?.name);
  }

  /** A link within the site opens its page, and Back returns with nothing lost. */
  async #followLink(name: string) {
    const to = must(linksOn(must(this.#screen))[name]);
    const { reference: _, ...carried } = must(this.#screen).query ?? {};
    await this.tab.follow(name);
    await eventually(async () => {
      const { followed, address, anyHeading } = await this.tab.read();
      if (!to.startsWith('/')) return same('link followed', followed.at(-1), to);
      same(
        'page',
        [parseAddress(address), anyHeading],
        [parseAddress(addressOf({ route: to, query: carried })), PAGES[to]],
      );
      return undefined;
    });
    if (to.startsWith('/')) await this.#go('back');
  }

  async #leave({ snapshot }: PathStep) {
    this.#forgetPage(snapshot);
    this.#screen = undefined;
    await this.tab.leave();
  }

  #forgetPage(snapshot: AnyMachineSnapshot) {
    [this.#snapshot, this.#taken, this.#windows, this.#toasts] = [snapshot, [], [], new Map()];
    this.tab.network.open.clear();
  }

  /** A form can hold old typing over answers that were saved since. Putting that right is an EDIT too. */
  #afterTyping(move: Move) {
    const edit = take(this.script.flow, this.#snapshot, TYPING);
    this.#taken.push(...edit.transitions);
    for (const effect of edit.effects) this.#note(effect);
    return take(this.script.flow, edit.snapshot, move);
  }

  /** A timer must not fire early either. */
  async #waitOut(ms: number) {
    await this.#person.wait(ms - TIMER_MARGIN_MS);
    same('state just before the timer ends', (await this.tab.read()).state, this.state);
    await this.#person.wait(TIMER_MARGIN_MS + 1);
  }

  async #reload() {
    this.#forgetPage(reloaded(this.script.flow, this.#snapshot));
    await this.tab.reload();
    await this.#land(addressOf(must(this.#screen)), false);
  }

  async #go(direction: 'back' | 'forward') {
    await this.tab.go(direction);
    const address = await eventually(
      async () => (await this.tab.read()).landedAt ?? assert.fail('The address did not change'),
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
    const step = take(this.script.flow, this.#snapshot, move);
    if (step.transitions.length > 0)
      this.#person.cameBy = step.snapshot.hasTag('busy') ? 'address' : undefined;
    await this.#arrive(step);
  }

  #note(effect: AnyEventObject): Sent[] {
    this.#person.forget(effect, this.#screen);
    if (effect.type === 'forgetEverythingTyped') this.tab.network.forgetRequest();
    if (effect.type === 'openWindow') this.#windows.push(effect.url);
    if (effect.type === 'print') this.#windows.push('print');
    if (effect.type === 'toast') {
      const { tone, title = '', message, stay = { button: '', ms: TOAST_MS } } = effect.toast;
      this.#toasts = new Map([[`${tone}: ${title}${message}${stay.button}`, this.#person.now + stay.ms]]);
    }
    return effect.type === 'revokeToken'
      ? [request('POST /user/account/logout', effect.token, { resume_key: effect.resumeKey })]
      : [];
  }

  async #arrive({ move, state, snapshot, transitions, effects, call }: PathStep, checksView = false) {
    const before = this.#screen;
    const { screens, endpoints } = this.script;
    const screen = screens[state]?.(snapshot.context) ?? assert.fail(`No screen for ${state}`);
    // Typing leaves a toast alone, unless it is the one that asks whether anybody is there.
    const isTyping = move.name === 'EDIT' && !this.#visibleToasts().some((toast) => toast.endsWith('Stay'));
    if (move.kind === 'event' && !isTyping && transitions.length > 0) this.#toasts.clear();
    const requests = effects.flatMap((effect) => this.#note(effect));
    const endpoint = call && (endpoints[call.name] ?? assert.fail(`No endpoint for ${call.name}`));
    if (call) this.#calledAt = this.#person.now;
    if (call && endpoint?.request) requests.push(endpoint.request(call.input));
    const inFlight = callsInFlight(snapshot).filter(({ name }) => 'request' in must(endpoints[name]));
    [this.#snapshot, this.#screen, this.#person.form] = [snapshot, screen, screen.form?.keptAs];
    this.#taken.push(...transitions);
    must(this.played.at(-1)).move = move;

    this.lastSeen = await eventually(async () => {
      const view = await this.tab.read();
      same('errors in the page', this.tab.errors, []);
      same('state', view.state, state);
      same('transitions', takenIn(view), this.#taken);
      checkScreen(view, screen, this.#person.typedIn(screen.form?.keptAs));
      checkMistakes(view, screen, move);
      same('toasts', view.toasts.toSorted(), this.#visibleToasts().toSorted());
      same('new windows', view.openedWindows, this.#windows);
      checkRequests(this.tab.network.sent, requests);
      same('number of calls in flight', this.tab.network.open.size, inFlight.length);
      this.extras.checkControls?.(view, screen);
      // Back, Forward and a reload return to where the window was.
      if (checksView) checkInView(view, before, screen, move);
      return view;
    });
    this.#witness.sees(move, this.tab.network.sent, this.lastSeen);
    this.tab.network.sent = [];
    return this.lastSeen;
  }
}

/** What the app's own actor did. */
function takenIn({ microsteps }: View) {
  return microsteps.flatMap(({ transitions }) => transitions.filter(isDeclared).map(transitionId));
}
