/** All that a chart does wherever a search gets to, as a digest that can be kept, and as runs that can be compared. */
import { createHash } from 'node:crypto';
import { anyMove } from './any-move.ts';
import { Dice } from './dice.ts';
import type { Flow } from './flow.ts';
import { validPaths, type Listing } from './listing.ts';
import { loosened } from './loosened.ts';
import { LEAVE, movesFrom, start, take, tryNamed, type PathStep } from './moves.ts';
import { runAlong, type RunEnd } from './runs.ts';
import { search } from './search.ts';

/** The samples are dated from today, and an APR depends on the day. */
const DATE = /\d{4}-\d\d-\d\d(T[\d:.]+Z)?/g;
const DAILY = 'apr_percent';
const WANDERING_STEPS = 50;

function behaviourOf({ state, effects, call, snapshot }: PathStep): object {
  return { state, effects, call, context: snapshot.context };
}

function entriesOf(value: object): [string, unknown][] {
  if (value instanceof File) return [['file', value.name]];
  const entries = Object.entries(value).filter(([key, inner]) => inner !== undefined && key !== DAILY);
  return entries.sort(([one], [other]) => (one < other ? -1 : 1));
}

/** A step changes little of the context, so each object is read once. */
const digests = new WeakMap<object, string>();

function digestOf(value: unknown): string {
  if (!(value instanceof Object))
    return typeof value === 'string' ? `"${value.replace(DATE, 'date')}"` : String(value);
  let digest = digests.get(value);
  if (digest === undefined) {
    const text = entriesOf(value).map(([key, inner]) => `${key}:${digestOf(inner)}`);
    digests.set(value, (digest = createHash('md5').update(text.join()).digest('base64')));
  }
  return digest;
}

/** The listed paths, and one step to the side of each of their points. */
function* besideTheListed(flow: Flow, listing: Listing): Generator<RunEnd> {
  const [loose, root, met] = [loosened(flow, 'events'), { ...start(flow), before: null }, new Set<string>()];
  for (const before of validPaths(flow, listing).flatMap(({ steps }) => runAlong(root, steps))) {
    yield before;
    if (met.size === met.add(before.state + digestOf(before.snapshot.context)).size) continue;
    for (const move of movesFrom(loose, before.snapshot))
      yield { ...take(loose, before.snapshot, move), before };
  }
}

/** Short walks from the points of the listed paths, on which a reply may be any that the contract allows. */
function* wanderings(flow: Flow, listing: Listing): Generator<RunEnd> {
  const root = { ...start(flow), before: null };
  for (const { id, steps } of validPaths(flow, listing)) {
    const dice = new Dice(id);
    const listed = runAlong(root, steps);
    yield* listed;
    for (let before of listed.filter(({ call }) => call))
      for (let count = 0; count < WANDERING_STEPS; count++) {
        const move = (dice.chance(96) && anyMove(flow, before.snapshot, dice)) || LEAVE;
        yield (before = { ...take(flow, before.snapshot, move), before });
      }
  }
}

/** `near` takes seconds, and `far` about a minute. */
export function* runsOf(flow: Flow, listing: Listing, reach: 'near' | 'far'): Generator<RunEnd> {
  const rounds = search(flow, listing);
  yield* rounds.next().value;
  if (reach === 'far') return yield* rounds.next().value;
  yield* besideTheListed(flow, listing);
  return yield* wanderings(flow, listing);
}

export class Fingerprint {
  readonly #hash = createHash('md5');
  #steps = 0;

  add(step: PathStep): void {
    this.#steps++;
    this.#hash.update(step.move.id + digestOf(behaviourOf(step)));
  }

  toString(): string {
    return `${this.#steps} steps, ${this.#hash.copy().digest('hex').slice(0, 12)}`;
  }
}

export interface Difference {
  /** The run of the other chart whose last step differs. */
  end: RunEnd;
  where: string;
  expected: unknown;
  found: unknown;
}

function innermost(where: string, expected: unknown, found: unknown): Omit<Difference, 'end'> {
  if (
    !(expected instanceof Object && found instanceof Object) ||
    expected instanceof File ||
    Array.isArray(expected)
  )
    return { where, expected, found };
  const keys = [expected, found].flatMap(entriesOf).map(([key]) => key);
  const key = keys.find((one) => digestOf(Reflect.get(expected, one)) !== digestOf(Reflect.get(found, one)));
  return key === undefined
    ? { where, expected, found }
    : innermost(`${where}.${key}`, Reflect.get(expected, key), Reflect.get(found, key));
}

/** Takes another version's runs on this chart, as far as the first step that goes otherwise. */
export function firstDifference(flow: Flow, runs: Iterable<RunEnd>): Difference | undefined {
  const loose = loosened(loosened(flow, 'events'), 'outcomes');
  const ours = new WeakMap<RunEnd, PathStep>();
  for (const end of runs) {
    const from = (end.before && ours.get(end.before)) ?? start(flow);
    const step = end.move.id.endsWith('.oddly')
      ? take(flow, from.snapshot, end.move)
      : tryNamed(loose, from.snapshot, end.move.id);
    if (!step) return { end, where: 'move', expected: end.move.id, found: 'It is not taken' };
    const [expected, found] = [behaviourOf(end), behaviourOf(step)];
    if (digestOf(expected) !== digestOf(found)) return { end, ...innermost('step', expected, found) };
    ours.set(end, step);
  }
  return undefined;
}
