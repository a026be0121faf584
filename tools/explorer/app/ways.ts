import { isWithin, WHOLE_CHART, type Chart, type ChartTransition } from '../../../flow/chart.ts';
import { choicesFrom, moveIds, take, type Choice, type Move } from '../../../flow/moves.ts';
import { screenOf } from '../../../flow/names.ts';
import { statePath } from '../../../machines/position.ts';
import type { MarkedTransition } from '../model/marked-chart.ts';
import type { FlowModel } from '../model/model.ts';
import { throughWaits } from '../model/ways.ts';
import { pressOf } from '../names.ts';
import { endOf, flowNamed, follow } from '../replay.ts';

type Parts<Way> = Pick<Chart, 'states'> & { transitions: Way[] };

/** The leaf state that entering a state leads to. */
function landing(states: Chart['states'], id: string): string {
  const initial = states.find((state) => state.id === id)?.initial;
  return initial ? landing(states, initial) : id;
}

export function waysIn<Way extends ChartTransition>({ states, transitions }: Parts<Way>, id: string): Way[] {
  return transitions.filter(
    ({ source, target }) => isWithin(landing(states, target), id) && !isWithin(source, id),
  );
}

export type WayOut = Pick<MarkedTransition, 'id' | 'look' | 'description' | 'source' | 'target'> & {
  /** Where the chart decides the target: the moves that show where it usually leads. */
  moves?: string[];
};

/** A link on the screen takes the same transition as a typed address, so only its sample's words tell it apart. */
const isLink = ({ name, label }: Move): boolean => name === 'OPEN' && label.startsWith('Follow “');

/** Time passing, other tabs and the address bar, which have nothing to do with what is on the screen. */
function isBackground(chart: Chart, { id, source, name }: ChartTransition): boolean {
  return name === 'RETURN' || (source === WHOLE_CHART && !pressOf(chart, id));
}

/** The choices that are made on the screen come first, and the usual one before them. */
export function inOrder(chart: Chart, choices: Choice[]): Move[] {
  const rank = ({ move, transitions }: Choice): number => {
    if (move.isUsual && move.kind !== 'timer') return 0;
    const way = chart.transitions.find(({ id }) => id === transitions[0]);
    if (way && isBackground(chart, way) && !isLink(move)) return move.name === 'OPEN' ? 4 : 3;
    return move.kind === 'timer' ? 2 : 1;
  };
  return choices.toSorted((one, other) => rank(one) - rank(other)).map(({ move }) => move);
}

/**
 * A state's own ways out, and those of its parents that can be taken from it: the chart lets anyone withdraw, but
 * only an undecided application has the button. What a person does there comes first.
 */
export function waysOut(
  { chart, choicesIn, movesTo }: FlowModel,
  id: string,
): Record<'here' | 'background', WayOut[]> {
  const choices = choicesIn(id);
  const [flow, moves] = [flowNamed(chart.id), movesTo(id) ?? []];
  const pictured = endOf(flow, follow({ flow: chart.id, moves }));
  const usual = isWithin(statePath(pictured.value), id) ? choicesFrom(flow, pictured) : [];
  const takenBy = (some: Choice[]): Set<string> => new Set(some.flatMap(({ transitions }) => transitions));
  const [possible, onScreen] = [takenBy(choices), takenBy(usual)];

  function decided(way: WayOut): WayOut {
    const { isTransient, parent = '' } = { ...chart.states.find((state) => state.id === way.target) };
    const choice = usual.find(({ transitions }) => transitions[0] === way.id);
    if (!isTransient || !choice || (parent && isWithin(id, parent))) return way;
    const steps = throughWaits(flow, take(flow, pictured, choice.move));
    return {
      ...way,
      target: screenOf(chart, steps.at(-1)?.state ?? ''),
      moves: [...moves, ...moveIds(steps)],
    };
  }

  const ways = chart.transitions
    .filter(({ id: way, source, target }) =>
      isWithin(source, id) ? source === id || !isWithin(target, id) : possible.has(way),
    )
    .sort((one, other) => other.source.length - one.source.length);
  const links = new Map(choices.flatMap(({ move }) => (isLink(move) ? [[move.id, move]] : [])));
  // A guarded arrow that names no button is an exception to a press.
  const isDeed = (way: ChartTransition): boolean =>
    way.kind === 'event' && (!way.guard || pressOf(chart, way.id) !== undefined);
  // The header's buttons come and go with who is signed in, so they follow the screen that is shown.
  const here = ways.filter(
    (way) => !isBackground(chart, way) && (way.source !== WHOLE_CHART || onScreen.has(way.id)),
  );
  return {
    here: [
      ...here.filter(isDeed),
      ...Array.from(links.values(), ({ id: link, label, event }): WayOut => {
        const target = chart.states.find((state) => state.id === event.page)?.id ?? '';
        return { id: link, look: 'event', description: label, source: id, target };
      }),
      ...here.filter((way) => !isDeed(way)),
    ].map(decided),
    background: ways.filter((way) => isBackground(chart, way)),
  };
}
