/** Everything about the flows that is too slow to work out in the browser. */
import type { Flow } from '../../flow.ts';
import { FLOWS } from '../../flows.ts';
import { explore, type Graph } from '../../graph.ts';
import { lockedTurns, readLock } from '../../lock.ts';
import { generatePaths } from '../../paths.ts';
import { moveIds } from '../../turn.ts';
import { shortestStory, usualStory } from '../../stories.ts';
import { drawChart, type Drawings } from '../diagram/draw.ts';
import { markChanges } from './changes.ts';
import type { Earlier } from './earlier-charts.ts';
import { markChart, withoutFailures, type MarkedChart } from './marked-chart.ts';

/** Each is a list of move ids. The usual one gives the screen its sample data. */
export interface Stories {
  usual: string[];
  shortest: string[];
}

export interface TestPath {
  id: string;
  title: string;
  moves: string[];
  transitions: string[];
}

export interface FlowAtlas {
  chart: MarkedChart;
  drawings: Drawings;
  withoutFailures: Drawings;
  /** By state. One that cannot be reached has none. */
  stories: Record<string, Stories>;
  paths: TestPath[];
}

export interface Atlas {
  flows: FlowAtlas[];
  /** The git ref that changes are marked against. */
  against: string | null;
}

function storiesOf(graph: Graph): FlowAtlas['stories'] {
  return Object.fromEntries(
    graph.flow.chart.states.flatMap(({ id }) => {
      const [usual, shortest] = [usualStory(graph, id), shortestStory(graph, id)];
      return usual && shortest ? [[id, { usual: moveIds(usual), shortest: moveIds(shortest) }]] : [];
    }),
  );
}

async function mapFlow(flow: Flow, earlier: Earlier | null): Promise<FlowAtlas> {
  const graph = explore(flow, lockedTurns(flow));
  const before = earlier?.charts.find(({ id }) => id === flow.id);
  const chart = earlier ? markChanges(markChart(graph), before) : markChart(graph);

  return {
    chart,
    drawings: await drawChart(chart),
    withoutFailures: await drawChart(withoutFailures(chart)),
    stories: storiesOf(graph),
    paths: generatePaths(graph, readLock()).map(({ id, title, turns }) => ({
      id,
      title,
      moves: moveIds(turns),
      transitions: [...new Set(turns.flatMap((turn) => turn.transitions))],
    })),
  };
}

export async function buildAtlas(earlier: Earlier | null): Promise<Atlas> {
  return {
    flows: await Promise.all(FLOWS.map((flow) => mapFlow(flow, earlier))),
    against: earlier?.ref ?? null,
  };
}
