import type { ReactNode } from 'react';
import type { FlowModel } from '../model/model.ts';
import type { MarkedState } from '../model/marked-chart.ts';
import type { Marks } from '../diagram/marks.ts';
import type { Scene } from '../screen/messages.ts';
import type { Address } from './address.ts';
import type { ExplorerModel } from './use-model.ts';

export interface ViewProps {
  model: ExplorerModel;
  flow: FlowModel;
  address: Address;
}

/** What a view puts in the three panes. */
export interface Panes {
  /** The state or step that the diagram is about. */
  state: MarkedState | undefined;
  isOverview: boolean;
  marks: Marks;
  scene: Scene | null;
  drawer: ReactNode;
  /** Stands in for the diagram. */
  main?: ReactNode;
  /** Stands in for the screen. */
  aside?: ReactNode;
}

export function stateNamed({ chart }: FlowModel, id: string | undefined): MarkedState | undefined {
  return chart.states.find((state) => state.id === id);
}

/** The state whose picture stands for a screen on the storyboard, or else the state itself. */
export function shownFor(flow: FlowModel | undefined, id: string): string {
  return flow?.board.panels.find(({ state }) => state === id)?.pictured ?? id;
}
