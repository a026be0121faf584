import type { AnyMachineSnapshot } from 'xstate';
import { partOf, WHOLE_CHART } from './chart.ts';
import type { Dice } from './dice.ts';
import type { Flow } from './flow.ts';
import { loosened } from './loosened.ts';
import { callsInFlight, choicesFrom, type Move } from './moves.ts';
import { withOddAnswers } from './odd-answers.ts';
import { oddly } from './odd-replies.ts';

/** A move by chance. It is mostly one of the state's own, since those that can happen anywhere would crowd them out. */
export function anyMove(
  usual: Flow,
  snapshot: AnyMachineSnapshot,
  dice: Dice,
  isWanted = (_move: Move): boolean => true,
): Move | undefined {
  const flow = dice.chance(35) ? loosened(usual, 'outcomes') : usual;
  const variants = dice.someOf(choicesFrom(flow, snapshot, 'variants'), 30);
  const all = [...choicesFrom(flow, snapshot), ...variants].filter(({ move }) => isWanted(move));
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
  if (!dice.chance(45)) return move;
  return move.kind === 'event'
    ? withOddAnswers(move, dice)
    : oddly(move, callsInFlight(snapshot)[0]?.input, dice);
}
