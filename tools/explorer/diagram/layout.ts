/** Has ELK place cards from left to right and route the wires between them. */
import type { ELK, ElkExtendedEdge, ElkNode, ElkPort } from 'elkjs/lib/elk.bundled.js';
import { moved, type Card, type Label, type Link, type Size, type Wire } from './drawing.ts';

/** A card at the origin, followed by the cards inside it. */
export type Stack = [Card, ...Card[]];

export interface Connection {
  link: Link;
  label: Label;
  /** Its ends, in reading order. */
  left: Card;
  right: Card;
  /** The arrow points at `left`. */
  isBack: boolean;
}

export interface Layout extends Size {
  cards: Card[];
  wires: Wire[];
}

const OPTIONS = {
  'elk.algorithm': 'layered',
  'elk.direction': 'RIGHT',
  'elk.padding': '[top=0,left=0,bottom=0,right=0]',
  'elk.spacing.nodeNode': '15',
  'elk.spacing.edgeNode': '12',
  'elk.spacing.edgeEdge': '7',
  'elk.spacing.edgeLabel': '0',
  'elk.layered.spacing.nodeNodeBetweenLayers': '16',
  'elk.layered.spacing.edgeNodeBetweenLayers': '11',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '6',
  'elk.layered.nodePlacement.strategy': 'NETWORK_SIMPLEX',
  'elk.layered.considerModelOrder.strategy': 'PREFER_NODES',
  'elk.layered.crossingMinimization.forceNodeModelOrder': 'true',
};

const SIDES = ['left', 'right'] as const;
type Side = (typeof SIDES)[number];

/** It is large, and the storyboard does without it. */
let elk: Promise<ELK> | undefined;

/** ELK sees a stack as one node, so a port holds each wire level with its own card. */
function portsOf(stack: Stack, connections: Connection[]): ElkPort[] {
  const [outer, firstInner] = stack;
  return SIDES.flatMap((side) =>
    stack.flatMap((card) => {
      const own = connections.filter((connection) => connection[side] === card);
      const span = card === outer && firstInner ? firstInner.y : card.height;
      return own.map((connection, index) => ({
        id: portId(side, connections.indexOf(connection)),
        x: side === 'left' ? outer.width : 0,
        y: Math.round(card.y + (span * (index + 0.5)) / own.length),
        layoutOptions: { 'elk.port.side': side === 'left' ? 'EAST' : 'WEST' },
      }));
    }),
  );
}

function portId(side: Side, index: number): string {
  return `${side} end of ${index}`;
}

function toNode(stack: Stack, index: number, connections: Connection[]): ElkNode {
  const [{ width, height }] = stack;
  const layoutOptions = { 'elk.portConstraints': stack.length > 1 ? 'FIXED_POS' : 'FIXED_SIDE' };
  return { id: `card ${index}`, width, height, layoutOptions, ports: portsOf(stack, connections) };
}

function toEdge({ link, label: { width, height } }: Connection, index: number): ElkExtendedEdge {
  return {
    id: `wire ${index}`,
    sources: [portId('left', index)],
    targets: [portId('right', index)],
    labels: [{ text: 'label', width, height, layoutOptions: { 'elk.edgeLabels.inline': 'true' } }],
    layoutOptions: { 'elk.layered.priority.straightness': link.isUsual ? '20' : '1' },
  };
}

function toWire({ link, label, left, right, isBack }: Connection, edge?: ElkExtendedEdge): Wire {
  // Each end goes on from the stack's edge to the edge of its own card.
  const points = (edge?.sections ?? []).flatMap(({ startPoint, bendPoints = [], endPoint }) => [
    moved(startPoint, { x: -left.x }),
    ...bendPoints,
    moved(endPoint, { x: right.x }),
  ]);
  const { x = 0, y = 0 } = edge?.labels?.[0] ?? {};
  return { ...link, points: isBack ? points.toReversed() : points, label: { ...label, x, y } };
}

async function layOutOnce(stacks: Stack[], connections: Connection[]): Promise<Layout> {
  const graph: ElkNode = {
    id: 'diagram',
    layoutOptions: OPTIONS,
    children: stacks.map((stack, index) => toNode(stack, index, connections)),
    edges: connections.map(toEdge),
  };
  elk ??= import('elkjs/lib/elk.bundled.js').then(({ default: Elk }) => new Elk());
  const { width = 0, height = 0, children, edges } = await (await elk).layout(graph);
  return {
    width,
    height,
    cards: stacks.flatMap((stack, index) => stack.map((card) => moved(card, children?.[index] ?? {}))),
    wires: connections.map((connection, index) => toWire(connection, edges?.[index])),
  };
}

/** Ports follow the order of the connections, so a second pass sorts those by where the first put their ends. */
export async function layOut(stacks: Stack[], connections: Connection[]): Promise<Layout> {
  const first = await layOutOnce(stacks, connections);
  if (stacks.every((stack) => stack.length === 1)) return first;
  const cards = stacks.flat();
  const levelOf = (card: Card): number => first.cards[cards.indexOf(card)]?.y ?? 0;
  const level = ({ left, right }: Connection): number => levelOf(left) + levelOf(right);
  return layOutOnce(
    stacks,
    connections.toSorted((one, other) => level(one) - level(other)),
  );
}
