import type { AnyMachineSnapshot } from 'xstate';
import { partOf, WHOLE_CHART } from './chart.ts';
import type { Dice } from './dice.ts';
import type { Flow } from './flow.ts';
import { callsInFlight, choicesFrom, type Move } from './moves.ts';
import { oddly } from './odd-replies.ts';

/** A move by chance. It is mostly one of the state's own, since those that can happen anywhere would crowd them out. */
export function anyMove(flow: Flow, snapshot: AnyMachineSnapshot, dice: Dice): Move | undefined {
  const all = [...choicesFrom(flow, snapshot), ...dice.someOf(choicesFrom(flow, snapshot, 'variants'), 30)];
  const own = all.filter(({ transitions: [first = ''] }) => partOf(first) !== WHOLE_CHART);
  const onward = own.filter(({ move }) => move.isUsual);
  const telling = own.filter(({ move }) => /ok|refused/.test(move.event.output?.kind));
  const pulls = [
    [onward, 30],
    [telling, 70],
    [own, 80],
  ] as const;
  const [among] = pulls.find(([some, percent]) => some.length > 0 && dice.chance(percent)) ?? [all];
  if (among.length === 0) return undefined;
  const name = dice.oneOf([...new Set(among.map(({ move }) => move.name))]);
  const { move } = dice.oneOf(among.filter((one) => one.move.name === name));
  return dice.chance(45) ? oddly(move, callsInFlight(snapshot)[0]?.input, dice) : move;
}
