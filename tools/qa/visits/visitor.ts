/** Works the real app with no model beside it, so that anything may happen, and records each step. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { vi } from 'vitest';
import type { AnyMachineSnapshot } from 'xstate';
import { anyMove } from '../../../flow/any-move.ts';
import { partOf } from '../../../flow/chart.ts';
import { callsInFlight, LEAVE, movesFrom, positionOf, begin, take, type Move } from '../../../flow/moves.ts';
import { oddly } from '../../../flow/odd-replies.ts';
import { APPLICANT, SECRETS } from '../../../flow/samples/people.ts';
import { must } from '../../must.ts';
import { lacks, same } from '../player/mismatch.ts';
import { Person } from '../player/person.ts';
import type { Script } from '../player/script.ts';
import { replyFor } from '../player/wire.ts';
import { FIDDLES, FUMBLES, inReach, press } from './fumbles.ts';
import { answerBadly, MISHAPS, type Setting } from './mishaps.ts';
import type { Phone } from './phone.ts';
import { flowPage, Recorder, type Step } from './record.ts';

const TOUR_CONTROLS = 6;
const ODD_REPLIES = 7;
const CARRYING_ON = /^(CONTINUE|RESUME|KEEP_MINE|USE_NEWER|SIGN_IN\.right|CORRECT\.unchanged)/;
const FROM_OUTSIDE = /^(OPEN|\w*IDLE|ABANDON|FORGET|KEY_CHANGED|START_AGAIN)$/;

/** Nothing but the stopped clock holds the app up, so it has finished once no work is queued. */
export async function settle({ done, reading }: Phone): Promise<void> {
  const isQueued = () => process.getActiveResourcesInfo().filter((kind) => kind === 'Immediate').length > 1;
  for (let quiet = 0; quiet < 3; quiet = isQueued() || reading.length > 0 ? 0 : quiet + 1) {
    await Promise.all([...done, ...reading.splice(0)]);
    await vi.advanceTimersByTimeAsync(0);
    if (quiet === 1) await vi.dynamicImportSettled();
    await nextTurn();
  }
}

export class Visitor {
  readonly steps: Step[] = [];
  readonly #person: Person;
  readonly #recorder = new Recorder();
  /** How each call last ended well. A server tends to say the same again. */
  readonly #replies = new Map<string, Move>();

  constructor(
    readonly script: Script,
    readonly setting: Setting,
  ) {
    this.#person = new Person(setting.tab);
  }

  /** None while they are on another part of the site. */
  get #snapshot(): AnyMachineSnapshot | undefined {
    const { flow } = this.script;
    if (!document.body.firstChild) return begin(flow);
    const snapshot = runningActor?.getSnapshot();
    return flowPage() && snapshot.machine.id === flow.id ? snapshot : undefined;
  }

  /** After an odd reply, a sample may make no sense. */
  #moves(): Move[] {
    const [{ flow }, snapshot] = [this.script, this.#snapshot];
    try {
      return snapshot ? [...movesFrom(flow, snapshot), ...movesFrom(flow, snapshot, 'variants')] : [];
    } catch {
      return [];
    }
  }

  async step(did: string, act: () => unknown): Promise<void> {
    const { phone, tab } = this.setting;
    const late = phone.lagging.splice(0);
    // A sample does not know what the person has fumbled, and its control may not be there.
    const wasDone = await Promise.resolve()
      .then(act)
      .then(
        () => true,
        () => false,
      );
    await settle(phone);
    // The act has overtaken these.
    for (const reply of late) reply();
    if (late.length > 0) await settle(phone);
    phone.isStalling = false;
    const done = await Promise.all(phone.done.splice(0));
    this.steps.push({
      did: wasDone ? did : `${did}, which could not be done`,
      record: this.#recorder.record(this.#snapshot, done),
    });
    const [session, local] = [JSON.stringify(sessionStorage), JSON.stringify(localStorage)];
    same('errors in the page', tab.errors.splice(0), []);
    lacks('storage', session + local, SECRETS.pin);
    for (const secret of [...Object.values(APPLICANT), '-token']) lacks('local storage', local, secret);
  }

  #perform(move: Move) {
    const [{ tab }, { drivers, screens }, snapshot] = [this.setting, this.script, must(this.#snapshot)];
    if (move.event.output?.kind === 'ok') this.#replies.set(move.name, move);
    return this.step(move.id, () => {
      if (move === LEAVE) return tab.leave();
      if (move.status !== undefined) return tab.network.answer(replyFor(move));
      if (move.kind === 'outcome') return tab.finishReading();
      if (move.delayMs) return tab.wait(move.delayMs);
      const at = positionOf(snapshot);
      const screen = screens[at.state]?.(at.context);
      return must(drivers[move.name])(this.#person, move.event, {
        ...at,
        screen,
        sample: move.id.replace('.oddly', ''),
      });
    });
  }

  /** As far as each can be made. */
  async follow(ids: string[]): Promise<void> {
    for (const id of ids) {
      const move = [...this.#moves(), LEAVE].find((one) => one.id === id);
      if (!move || !this.#snapshot) return;
      await this.#perform(move);
    }
  }

  /** Ends the call in flight oddly, and looks round. If the page makes that call as it loads, this is done again. */
  async answerOddly(id: string): Promise<void> {
    const { dice, tab, phone } = this.setting;
    const [{ hash }, kept] = [location, Object.entries(sessionStorage)];
    for (let count = 0; count < ODD_REPLIES; count++) {
      const move = this.#moves().find((one) => one.id === id);
      if (!move) return;
      await this.#perform(oddly(move, callsInFlight(must(this.#snapshot))[0]?.input, dice));
      await (count % 3 === 0 ? this.tour() : this.#comeToRest());
      if (count === ODD_REPLIES - 1 || !/^(fetch|start)/.test(id) || phone.isFull) return;
      await this.step('start that again', async () => {
        await tab.leave();
        tab.network.open.clear();
        for (const [key, value] of kept) sessionStorage.setItem(key, value);
        await tab.visit(hash.slice(1));
      });
    }
  }

  /** Ends the calls in flight as they last ended, or else in the usual way. */
  async #comeToRest() {
    for (let calls = 0; calls < 4; calls++) {
      const outcomes = this.#moves().filter(
        ({ kind, event }) => kind === 'outcome' && event.output.kind === 'ok',
      );
      if (outcomes.length === 0) return;
      const usual = outcomes.find(({ isUsual }) => isUsual) ?? this.setting.dice.oneOf(outcomes);
      await this.#perform(this.#replies.get(usual.name) ?? usual);
    }
  }

  /** Tries the page's buttons and links in turn, and comes back from each. There is no way back from “Not you?”. */
  async tour(): Promise<void> {
    await this.#comeToRest();
    const [{ dice, tab }, { hash }, controls] = [
      this.setting,
      location,
      () => inReach('button, a[href*="#/"]').filter(({ textContent }) => !textContent.startsWith('Not you?')),
    ];
    const places = controls().map((_, place) => place);
    for (const place of dice.someOf(places, (100 * TOUR_CONTROLS) / places.length)) {
      const control = controls()[place];
      if (!control || location.hash !== hash) return;
      await this.step(`press “${control.textContent}”`, () => press(control));
      await this.#comeToRest();
      if (document.querySelector('dialog')) await this.step('press Escape', () => tab.pressEscape());
      else if (location.hash !== hash) await this.step('return', () => tab.visit(hash.slice(1)));
      await this.#comeToRest();
    }
  }

  async suffer(name = this.setting.dice.oneOf(Object.keys(MISHAPS))): Promise<void> {
    await this.step(name, () => must(MISHAPS[name])(this.setting));
  }

  /** False if there is nothing to fumble with. */
  async #fumble(among: typeof FUMBLES) {
    const possible = Object.entries(among).filter(([, [selector]]) => inReach(selector).length > 0);
    if (possible.length === 0) return false;
    const [name, [, act]] = this.setting.dice.oneOf(possible);
    await this.step(name, () => act(this.setting));
    return true;
  }

  /** Stays on the page, as far as its boxes allow. */
  async fiddle(): Promise<void> {
    await this.#fumble(FIDDLES);
    await this.#comeToRest();
  }

  #anyMove(snapshot: AnyMachineSnapshot, isWanted?: (move: Move) => boolean) {
    const { flow } = this.script;
    return this.#moves().length > 0 ? anyMove(flow, snapshot, this.setting.dice, isWanted) : undefined;
  }

  /** Takes a move that stays on the page, so that one thing piles on another there. */
  async linger(): Promise<void> {
    const snapshot = this.#snapshot;
    if (!snapshot) return;
    const page = partOf(positionOf(snapshot).state);
    const stays = (move: Move) => partOf(take(this.script.flow, snapshot, move).state) === page;
    const move = this.#anyMove(snapshot, (one) => !FROM_OUTSIDE.test(one.name) && stays(one));
    await (move ? this.#perform(move) : this.wander());
  }

  /** Takes a move that leads towards the end, if there is one. */
  async pressOn(): Promise<void> {
    const snapshot = this.#snapshot;
    const isOnward = ({ id, kind, isUsual, event }: Move) =>
      kind === 'outcome'
        ? event.output.kind === 'ok'
        : (isUsual && id !== 'after.slowUpload') || CARRYING_ON.test(id);
    const move = snapshot && !snapshot.matches(this.script.flow.finish) && this.#anyMove(snapshot, isOnward);
    if (move) await this.#perform(move);
  }

  /** Saves the page, and comes back to it. */
  async saveAndReturn(): Promise<void> {
    const { hash } = location;
    for (let count = 0; count < 6 && location.hash === hash; count++) await this.pressOn();
    await this.#comeToRest();
    await this.step('return', () => this.setting.tab.visit(hash.slice(1)));
  }

  async #stall() {
    const { phone, tab } = this.setting;
    phone.isStalling = true;
    await this.step('get half a reply', () => answerBadly(this.setting));
    await this.step('wait for the rest', () => tab.wait(31_000));
  }

  async wander(): Promise<void> {
    const [{ dice, tab }, snapshot] = [this.setting, this.#snapshot];
    if (!snapshot)
      return this.step('return', () => tab.visit(dice.oneOf(Object.values(this.script.flow.routes))));
    const isBusy = snapshot.hasTag('busy');
    if (isBusy && dice.chance(5)) return this.#stall();
    if (isBusy && dice.chance(15)) return this.step('get a bad reply', () => answerBadly(this.setting));
    if (dice.chance(isBusy ? 10 : 25) && (await this.#fumble(FUMBLES))) return undefined;
    const move = dice.chance(isBusy ? 80 : 50) && this.#anyMove(snapshot);
    return move ? this.#perform(move) : this.suffer();
  }
}
