import fc from 'fast-check';
import { getAdjacencyMap } from '@xstate/graph';
import { beforeAll, describe, expect, test } from 'vitest';
import { assign, fromTransition, setup } from 'xstate';
import { Fingerprint } from '../../flow/behaviour.ts';
import { defineFlow, type Flow } from '../../flow/flow.ts';
import { FLOWS } from '../../flow/flows.ts';
import { validPaths } from '../../flow/listing.ts';
import { LEAVE, movesFrom, pairsAt, start, take } from '../../flow/moves.ts';
import { pairPaths, pairsIn, possiblePairs } from '../../flow/pairs.ts';
import { Reads } from '../../flow/reads.ts';
import { brokenRules } from '../../flow/rules.ts';
import { search } from '../../flow/search.ts';
import { expectSameBehaviour } from './same-behaviour.ts';
import { gate } from './toy.ts';

/** From each point of the listed paths, with reloads among the moves. */
function randomWalks(flow: Flow) {
  const points = validPaths(flow).flatMap(({ steps }) => steps);
  const walks = fc.array(fc.noBias(fc.nat()), { minLength: 12, maxLength: 12 });
  return fc.sample(walks, { seed: 1, numRuns: points.length }).map((rolls, at) => {
    const steps = [points[at]!];
    for (const roll of rolls) {
      const { snapshot } = steps.at(-1)!;
      // A kind of move first, or the many addresses would crowd out the rest.
      const moves = [...movesFrom(flow, snapshot), LEAVE];
      const names = [...new Set(moves.map(({ name }) => name))];
      const kind = moves.filter(({ name }) => name === names[roll % names.length]);
      steps.push(take(flow, snapshot, kind[(roll >> 10) % kind.length]!));
    }
    return { steps };
  });
}

describe.each(FLOWS)('The search of the $id flow', (flow) => {
  const untaken = new Set(flow.chart.transitions.map(({ id }) => id));
  const found = new Set<string>();
  const rounds = search(flow);
  const fingerprint = new Fingerprint();

  function* nextRound(isEnough = () => false) {
    for (const end of rounds.next().value ?? []) {
      for (const id of end.transitions) untaken.delete(id);
      for (const pair of pairsAt(end, end.before)) found.add(pair);
      fingerprint.add(end);
      yield end;
      if (isEnough()) return;
    }
  }

  let broken: string[];
  beforeAll(() => void (broken = brokenRules(flow, [nextRound(), nextRound()])), 900_000);

  test('finds no rule broken', () => expect(broken).toEqual([]));
  test('finds that the chart behaves as approved', { timeout: 900_000 }, () =>
    expectSameBehaviour(flow, 'far', fingerprint),
  );
  test('takes every transition', () => expect([...untaken]).toEqual([]));

  // Later rounds only add pairs, and take twice as long as the first two.
  test('misses no pair that the listed paths or random walks take', { timeout: 900_000 }, () => {
    let missed = [...pairsIn([...validPaths(flow), ...randomWalks(flow)])];
    expect(missed.length).toBeGreaterThan(flow.chart.transitions.length * 3);
    const isAllFound = () => (missed = missed.filter((pair) => !found.has(pair))).length === 0;
    while (!isAllFound() && [...nextRound(isAllFound)].length > 0);
    expect(missed).toEqual([]);
  });
});

/** Each step has a box that may be ticked, which doubles the snapshots. A dialog can stand over any step. */
function wizard(length: number): Flow {
  const ids = Array.from({ length }, (_, at) => `step${at}`);
  const step = (id: string, at: number) => ({
    on: {
      TICK: { actions: assign({ [id]: true }) },
      NEXT: [
        { guard: { type: 'isTicked', params: id }, target: ids[at + 1] ?? 'done' },
        { target: ids[at + 1] ?? 'done' },
      ],
      BACK: ids[at - 1] ?? 'arriving',
      ASK: { target: 'dialog', actions: assign({ asked: true }) },
    },
  });
  const machine = setup({
    guards: { isTicked: ({ context }, id: string) => context[id] },
  }).createMachine({
    id: 'wizard',
    context: {},
    initial: 'arriving',
    states: {
      arriving: { on: { OPEN: 'step0' } },
      ...Object.fromEntries(ids.map((id, at) => [id, step(id, at)])),
      dialog: {
        on: {
          CLOSE: [{ guard: { type: 'isTicked', params: 'step1' }, target: 'step2' }, { target: 'step0' }],
        },
      },
      done: { on: { SEND: { guard: { type: 'isTicked', params: 'asked' }, target: 'arriving' } } },
    },
  });
  return defineFlow(machine, { ...gate(), events: {}, outcomes: {} });
}

function pairsByExhaustion(flow: Flow) {
  const pairs = new Set<string>();
  const logic = fromTransition((before, { move }) => {
    const step = take(flow, before.snapshot, move);
    for (const pair of pairsAt(step, before)) pairs.add(pair);
    return step;
  }, start(flow));
  getAdjacencyMap(logic, {
    events: ({ context }) =>
      [...movesFrom(flow, context.snapshot), LEAVE].map((move) => ({ type: move.id, move })),
    serializeState: ({ context: { transitions, snapshot } }) =>
      [...transitions, ...Object.keys(snapshot.context).sort()].join(),
  });
  return pairs;
}

test('The search finds the same pairs as trying every snapshot does', () => {
  expect(new Set(possiblePairs(wizard(5)).keys())).toEqual(pairsByExhaustion(wizard(5)));
});

test('More steps add to the moves of the search, and do not multiply them', () => {
  const [ten, twenty, thirty] = [10, 20, 30].map((length) =>
    Array.from(search(wizard(length)), (round) => [...round].length),
  );
  for (const round of [0, 1]) expect(thirty[round] - twenty[round]).toBe(twenty[round] - ten[round]);
  // Later rounds carry each step's fact through the others. Trying every snapshot would take 1,024 times as many.
  expect(Math.max(...twenty)).toBeLessThan(4 * Math.max(...ten));
});

test('With thirty steps, the paths for pairs take every pair', () => {
  const flow = wizard(30);
  const possible = possiblePairs(flow);
  const [five, six] = [5, 6].map((length) => pairsByExhaustion(wizard(length)).size);
  expect(possible.size).toBe(five + 25 * (six - five));
  expect(pairsIn(pairPaths(flow, possible))).toEqual(new Set(possible.keys()));
});

test('What is read of a context is recorded, with names and figures as they are and free text only as being there', () => {
  const reads = new Reads();
  const context = {
    key: { asks: 'pin', secret: 'A 1', unread: 1 },
    amount: 500,
    copied: { revision: 7 },
    unread: 1,
  };
  const { key, amount, copied } = reads.watch(context) as typeof context;
  expect([key.asks, key.secret, amount, { ...copied }]).toEqual(['pin', 'A 1', 500, { revision: 7 }]);
  expect(reads.factsOf(context)).toEqual([
    '.key=true',
    '.key.asks=pin',
    '.key.secret=true',
    '.amount=500',
    '.copied=true',
  ]);
});
