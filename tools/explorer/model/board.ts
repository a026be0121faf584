/** What the storyboard shows: each screen that has a name, and the likeliest way into and out of it. */
import type { ExplorerData, Flow } from '../../../flow/flow.ts';
import { movesFrom, take, type PathStep } from '../../../flow/moves.ts';
import { nameOf, screenOf } from '../../../flow/names.ts';
import { cheapest, pathTo, type RunEnd } from '../../../flow/runs.ts';
import type { Link } from '../diagram/drawing.ts';
import { pressOf, stepOf } from '../names.ts';
import type { MarkedChart } from './marked-chart.ts';
import { bySurprise, throughWaits } from './ways.ts';

export interface Panel {
  state: string;
  name: string;
  /** Its name, after the number that the progress bar gives it. */
  title: string;
  description: string;
  row: 'way' | 'aside' | 'after';
  condition?: string | undefined;
  /** The leaf state whose screen stands for it. */
  pictured: string;
  wayIn?: Link | undefined;
  wayOn?: Link | undefined;
}

export interface Board {
  title: string;
  panels: Panel[];
}

/** After a conditional step, a step has two numbers: without it, and with it. */
function numberOf(steps: ExplorerData['steps'], id: string): string {
  const at = steps.findIndex(({ state }) => state === id);
  const least = steps.slice(0, at).filter(({ condition }) => !condition).length + 1;
  return at < 0 ? '' : `${least > at ? least : `${least} or ${at + 1}`}. `;
}

/** Of `runs`, the first list that reaches a screen gives its way in. */
export function planBoard(
  flow: Flow,
  runs: RunEnd[][],
  chart: MarkedChart,
  { steps, afterwards }: ExplorerData,
): Board {
  const rests = new Map(
    chart.states
      .filter(({ id, tags, isTransient }) => id !== chart.initial && !isTransient && !tags.includes('busy'))
      .map(({ id }) => [id, screenOf(chart, id)]),
  );
  const screens = chart.states.filter(({ title }) => title);
  const isScreen = (id: string | undefined): id is string => screens.some((screen) => screen.id === id);

  const through = [...new Set(chart.usualStates.map((state) => rests.get(state)).filter(isScreen))];
  for (const [at, { state }] of steps.entries())
    if (!through.includes(state)) through.splice(through.indexOf(steps[at - 1]?.state ?? '') + 1, 0, state);

  const labelOf = (step: PathStep | undefined): string =>
    pressOf(chart, step?.transitions[0]) ?? step?.move.label ?? '';
  const linkOf = (source: string, target: string, way: PathStep[]): Link => ({
    source,
    target,
    transitions: [...new Set(way.flatMap((step) => step.transitions))],
    descriptions: [labelOf(way.findLast(({ move }) => !move.isUsual) ?? way[0])],
    look: 'event',
    isUsual: way.every(({ move }) => move.isUsual),
  });

  function wayInto(id: string, way: PathStep[]): Link | undefined {
    const last = way.findLastIndex(({ state }) => isScreen(rests.get(state)) && rests.get(state) !== id);
    const source = through[through.indexOf(id) - 1] ?? rests.get(way[last]?.state ?? '');
    return source ? linkOf(source, id, way.slice(last + 1)) : undefined;
  }

  /** The furthest that one press leads, if all then goes well. */
  function wayOnFrom(id: string, { snapshot }: PathStep): Link | undefined {
    const links = movesFrom(flow, snapshot).flatMap((move) => {
      const first = take(flow, snapshot, move);
      if (move.name === 'OPEN' || first.transitions[0]?.startsWith(':')) return [];
      const way = throughWaits(flow, first);
      return linkOf(id, rests.get(way.at(-1)?.state ?? '') ?? '', way);
    });
    return links
      .filter(({ target }) => through.includes(target))
      .sort((one, other) => through.indexOf(other.target) - through.indexOf(one.target))[0];
  }

  const panels = screens.flatMap(({ id, description }): Panel[] => {
    const [end] = runs.flatMap(
      (ends) =>
        cheapest(
          ends.filter(({ state }) => rests.get(state) === id),
          bySurprise,
        ) ?? [],
    );
    if (!end) return [];
    const row = through.includes(id) ? 'way' : afterwards.includes(stepOf(id)) ? 'after' : 'aside';
    const { condition } = { ...steps.find(({ state }) => state === id) };
    const [name, wayIn] = [nameOf(chart, id), wayInto(id, pathTo(end))];
    return [
      {
        state: id,
        name,
        title: numberOf(steps, id) + name,
        description,
        row,
        condition,
        pictured: end.state,
        wayIn: wayIn && { ...wayIn, isUsual: row === 'way' && !condition },
        wayOn: row === 'aside' ? wayOnFrom(id, end) : undefined,
      },
    ];
  });
  const placeOf = ({ state, row }: Panel): number =>
    row === 'way' ? through.indexOf(state) : through.length + Number(row === 'aside');
  return {
    title: `The ${chart.id} flow`,
    panels: panels.sort((one, other) => placeOf(one) - placeOf(other)),
  };
}
