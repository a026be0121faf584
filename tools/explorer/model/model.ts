/** What the views need of a flow. Only the storyboard's share is worked out before it is asked for. */
import { isWithin, type Chart, type ChartState } from '../../../flow/chart.ts';
import type { ExplorerData, Flow } from '../../../flow/flow.ts';
import { FLOWS } from '../../../flow/flows.ts';
import { listedFor, type Listing } from '../../../flow/listing.ts';
import { choicesFrom, moveIds, type Choice, type PathStep } from '../../../flow/moves.ts';
import { replayListing } from '../../../flow/replay.ts';
import { byLength, pathToState } from '../../../flow/runs.ts';
import { explorerDataOf } from '../../../flow/samples/explorer-data.ts';
import { follow } from '../replay.ts';
import type { Copy, Scene } from '../screen/messages.ts';
import { WordingList, type Wording } from '../wording/list.ts';
import { planBoard, type Board } from './board.ts';
import { markChanges } from './changes.ts';
import { markChart, type MarkedChart } from './marked-chart.ts';
import { bySurprise, enteredRuns } from './ways.ts';

export interface TestPath {
  id: string;
  title: string;
  steps: PathStep[];
}

export interface FlowModel {
  chart: MarkedChart;
  board: Board;
  data: ExplorerData;
  /** As much as has been read. */
  wording: Wording[];
  /** None if nothing reaches the state. */
  movesTo: (state: string, way?: string) => string[] | undefined;
  /** All that the samples can do in a state, on any of the runs that reach it. */
  choicesIn: (state: string) => Choice[];
  paths: () => TestPath[];
}

/** The HTML of each screen, by flow and state. */
export type StaticScreens = Record<string, Record<string, string>>;

export function modelOf(flow: Flow, listing: Listing): FlowModel {
  const data = explorerDataOf(flow.id);
  const [entered, listed] = [enteredRuns(flow, data), replayListing(flow, listing)];
  const chart = markChart(flow, listed);
  const usualWays = new Map<string, PathStep[] | undefined>();
  const possible = new Map<string, Choice[]>();
  let paths: TestPath[] | undefined;
  return {
    chart,
    data,
    board: planBoard(flow, [entered, listed], chart, data),
    wording: new WordingList(data).rows,
    movesTo(state, way) {
      if (way !== 'shortest' && !usualWays.has(state))
        usualWays.set(
          state,
          pathToState(chart, entered, state, bySurprise) ?? pathToState(chart, listed, state, bySurprise),
        );
      const steps =
        way === 'shortest'
          ? pathToState(chart, [...entered, ...listed], state, byLength)
          : usualWays.get(state);
      return steps && moveIds(steps);
    },
    choicesIn(state) {
      const choices =
        possible.get(state) ??
        [...entered, ...listed].flatMap((end) =>
          isWithin(end.state, state) ? choicesFrom(flow, end.snapshot) : [],
        );
      possible.set(state, choices);
      return choices;
    },
    paths: () =>
      (paths ??= listedFor(flow, listing).map(({ id, title, moves }) => ({
        id,
        title,
        steps: follow({ flow: flow.id, moves }),
      }))),
  };
}

/** A later version calls this and `screensOf` on this one, to compare their screens. */
export function modelsOf(listing: Listing): FlowModel[] {
  return FLOWS.map((flow) => modelOf(flow, listing));
}

/** With what differs from the earlier charts marked. */
export function since(flow: FlowModel, earlier: Chart[] | undefined): FlowModel {
  if (!earlier) return flow;
  return {
    ...flow,
    chart: markChanges(
      flow.chart,
      earlier.find(({ id }) => id === flow.chart.id),
    ),
  };
}

/** How to show a state with sample data. Null if nothing reaches it. */
export function sceneOf({ chart, movesTo }: FlowModel, { id }: ChartState): Scene | null {
  const moves = movesTo(id);
  return moves ? { flow: chart.id, moves } : null;
}

/** Of each state that a person can see. */
export function scenesOf(flow: FlowModel): [state: string, scene: Scene][] {
  return flow.chart.states.flatMap((state) => {
    const scene =
      !state.initial && !state.isTransient && state.id !== flow.chart.initial && sceneOf(flow, state);
    return scene ? [[state.id, scene]] : [];
  });
}

export async function screensOf(flows: FlowModel[], copy: Copy): Promise<StaticScreens> {
  const all: StaticScreens = {};
  for (const flow of flows) {
    const own: StaticScreens[string] = (all[flow.chart.id] = {});
    for (const [state, scene] of scenesOf(flow)) own[state] = await copy(scene);
  }
  return all;
}
