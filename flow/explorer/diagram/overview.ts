/** The steps of a chart: the happy path in rows that read like text, and the other steps beneath. */
import type { MarkedChart, MarkedState } from '../atlas/marked-chart.ts';
import { stepOf } from '../names.ts';
import { MARGIN, moved, movedWire, type Card, type Drawing, type Link, type Wire } from './drawing.ts';
import { layOut, type Layout } from './layout.ts';
import { linksBetweenSteps, setLabel } from './links.ts';
import { stepCard, tagsOf } from './overview-cards.ts';
import { setText } from './text.ts';

const MOST_IN_A_ROW = { usual: 4, other: 9 };
const CARD_WIDTH = 216;
const LABEL_WIDTH = 78;
/** Between the wires that join two rows. */
const LANE = 23;
const GAP = 12;

function inRows<Item>(items: Item[], most: number): Item[][] {
  const count = Math.ceil(items.length / most);
  const length = Math.ceil(items.length / count);
  return Array.from({ length: count }, (_, row) => items.slice(row * length, (row + 1) * length));
}

/** Lines for the happy path and for going one step back along it. Anything else would make a hairball. */
function isWire({ source, target, isUsual, look }: Link, way: string[]): boolean {
  if (!way.includes(source) || !way.includes(target)) return false;
  const distance = way.indexOf(target) - way.indexOf(source);
  return distance === 1 ? isUsual : distance === -1 && look === 'event';
}

function levelled(cards: Card[]): Card[] {
  const height = Math.max(...cards.map((card) => card.height));
  return cards.map((card) => ({ ...card, height }));
}

/** Labels of one width keep the cards of different rows in line. */
function evenLabel({ descriptions }: Link): Wire['label'] {
  const label = setLabel(descriptions[0] ?? '', LABEL_WIDTH);
  const spare = Math.max(0, LABEL_WIDTH - label.text.width);
  return { ...label, width: label.width + spare };
}

function layOutRow(row: Card[], wires: Link[]): Promise<Layout> {
  const cards = levelled(row);
  const connections = cards.flatMap((right, index) => {
    const left = cards[index - 1];
    if (!left) return [];
    return between(wires, left, right).map((link) => ({
      link,
      left,
      right,
      isBack: link.source === right.state,
      label: evenLabel(link),
    }));
  });
  return layOut(
    cards.map((card) => [card]),
    connections,
  );
}

function between(wires: Link[], one?: Card, other?: Card): Link[] {
  const ends = [one?.state, other?.state];
  return wires.filter(({ source, target }) => ends.includes(source) && ends.includes(target));
}

/** From the end of one row to the start of the next, through the gutter between them. */
function joinRows(link: Link, lane: number, above: Card, below: Card, y: number): Wire {
  const [from, to] = [above.x + above.width / 2 + lane * LANE, below.x + below.width / 2 + lane * LANE];
  const points = [
    { x: from, y: above.y + above.height },
    { x: from, y },
    { x: to, y },
    { x: to, y: below.y },
  ];
  const label = setLabel(link.descriptions[0] ?? '', from - to);
  return {
    ...link,
    points: link.source === above.state ? points : points.toReversed(),
    label: moved(label, { x: (from + to - label.width) / 2, y: y - label.height / 2 }),
  };
}

function addRow(drawing: Drawing, row: Layout, wires: Link[]): void {
  const above = drawing.cards.at(-1);
  const joins = between(wires, above, row.cards[0]);
  const laneAt = (lane: number): number => drawing.height + (lane + 0.75) * LANE;
  const corner = { x: MARGIN, y: above ? laneAt(joins.length) : drawing.height };
  const cards = row.cards.map((card) => moved(card, corner));
  const [below] = cards;
  if (above && below)
    drawing.wires.push(...joins.map((link, lane) => joinRows(link, lane, above, below, laneAt(lane))));
  drawing.cards.push(...cards);
  drawing.wires.push(...row.wires.map((wire) => movedWire(wire, corner)));
  drawing.width = Math.max(drawing.width, row.width + 2 * MARGIN);
  drawing.height = corner.y + row.height;
}

function addCaption(drawing: Drawing, words: string): void {
  const caption = setText(words, 'subtitle', { x: MARGIN, y: drawing.height + MARGIN });
  drawing.captions.push(caption);
  drawing.height = caption.y + caption.height + 8;
}

export async function drawOverview(chart: MarkedChart): Promise<Drawing> {
  const steps = chart.states.filter(({ parent }) => !parent);
  const passed = [...new Set(chart.usualStates.map(stepOf))];
  // What comes before the first page only reads the address.
  const firstPage = passed.findIndex((id) => steps.some((step) => step.id === id && step.route));
  const way = passed.slice(Math.max(0, firstPage));
  const links = linksBetweenSteps(chart);
  const wires = links.filter((link) => isWire(link, way));
  const tags = tagsOf(
    links.filter((link) => !wires.includes(link)),
    steps.length,
  );
  const title = `The ${chart.id} flow`;
  const drawing: Drawing = { title, width: 0, height: 0, cards: [], wires: [], captions: [] };

  addCaption(drawing, `${title}: the way that most people go`);
  const usualCards = way.flatMap((id, index) =>
    steps.filter((step) => step.id === id).map((step) => stepCard(chart, step, tags, CARD_WIDTH, index + 1)),
  );
  for (const row of inRows(usualCards, MOST_IN_A_ROW.usual))
    addRow(drawing, await layOutRow(row, wires), wires);

  const others = inRows(
    steps.filter(({ id }) => !way.includes(id)),
    MOST_IN_A_ROW.other,
  );
  if (others.length > 0) addCaption(drawing, 'Ways in, and side trips');
  for (const row of others) {
    // A decision leads to nearly every step, so its card is twice as wide.
    const shares = (some: MarkedState[]): number =>
      some.length + some.filter(({ isTransient }) => isTransient).length;
    const unit = Math.floor((drawing.width - 2 * MARGIN + GAP) / Math.max(shares(row), 3));
    const cards = levelled(row.map((step) => stepCard(chart, step, tags, shares([step]) * unit - GAP)));
    const y = drawing.height + (row === others[0] ? 0 : GAP);
    drawing.cards.push(
      ...cards.map((card, index) => moved(card, { x: MARGIN + shares(row.slice(0, index)) * unit, y })),
    );
    drawing.height = y + (cards[0]?.height ?? 0);
  }
  return { ...drawing, height: drawing.height + MARGIN };
}
