/** The states of one step. What leaves the step, or stays inside one card, is a stub rather than a line. */
import { isWithin } from '../../../flow/chart.ts';
import type { MarkedChart, MarkedState } from '../model/marked-chart.ts';
import { fullNameOf, nameOf } from '../../../flow/names.ts';
import { actionsInWords } from '../names.ts';
import { CardWriter, PADDING, type Lead } from './card.ts';
import { MARGIN, moved, movedWire, type Card, type Drawing, type Link } from './drawing.ts';
import { layOut, type Connection, type Layout, type Stack } from './layout.ts';
import { labelOf, setLabel } from './links.ts';
import {
  byDistance,
  childrenOf,
  isClutter,
  isSatellite,
  isUsualState,
  planStep,
  readingOrder,
  type Plan,
} from './step-plan.ts';
import { setText } from './text.ts';

const CARD_WIDTH = 192;
const LABEL_WIDTH = 84;
/** What a laptop has left for the diagram beside a screen. */
const ROOM = { width: 1000, height: 450 };
/** How much larger a plainer layout must come out there. */
const WORTH_IT = 1.08;

function stackOf(plan: Plan, state: MarkedState, stubs: Link[], width: number): Stack {
  const { chart, step, roots } = plan;
  const lead = (link: Link, far: string): Lead => ({
    link,
    far,
    name: isWithin(far, step) ? nameOf(chart, far) : fullNameOf(chart, far),
  });
  const arrivals = stubs.filter(({ source, target }) => target === state.id && !isWithin(source, step));
  const departures = stubs.filter(({ source }) => source === state.id);

  const writer = new CardWriter(width, nameOf(chart, state.id), roots.includes(state) ? 'title' : 'subtitle');
  if (roots.includes(state)) writer.text(state.description, 'body');
  if (state.entry.length > 0) writer.text(`On entering / ${actionsInWords(state.entry)}`, 'label');
  if (state.exit.length > 0) writer.text(`On leaving / ${actionsInWords(state.exit)}`, 'label');
  writer.tags(
    'From',
    arrivals.map((link) => lead(link, link.source)),
  );
  const inner = childrenOf(chart, state.id).flatMap((child) =>
    writer.nest(stackOf(plan, child, stubs, width - 2 * PADDING)),
  );
  writer.rows(departures.map((link) => lead(link, link.target)));
  return [writer.finish(state, chart), ...inner];
}

function gateTo({ chart }: Plan, far: string): Card | undefined {
  const state = chart.states.find(({ id }) => id === far);
  const name = fullNameOf(chart, far);
  const width = setText(name, 'subtitle', { x: 0, y: 0 }).width + 2 * PADDING;
  return state && { ...new CardWriter(width, name, 'subtitle').finish(state, chart), kind: 'gate' };
}

/**
 * Roots that share a place in `order` have no line between them. `isGated` picks the links to and from other steps
 * that are drawn in full, to a gate.
 */
function layOutStep(plan: Plan, order: string[][], isGated: (link: Link) => boolean): Promise<Layout> {
  const placeOf = (state: string): number =>
    order.findIndex((roots) => roots.some((root) => isWithin(state, root)));
  const wires = plan.links.filter((link) => {
    const [from, to] = [placeOf(link.source), placeOf(link.target)];
    return from !== to && (from >= 0 && to >= 0 ? !isClutter(plan, link) : isGated(link));
  });
  const stubs = plan.links.filter((link) => !wires.includes(link));
  const isRoomy = plan.roots.length === 1;
  const stacks = plan.roots
    .toSorted((one, other) => Number(isUsualState(plan, other.id)) - Number(isUsualState(plan, one.id)))
    .map((root) =>
      stackOf(plan, root, stubs, isRoomy ? CARD_WIDTH * 1.5 : CARD_WIDTH * (root.isTransient ? 0.85 : 1)),
    );
  const own = stacks.flat();
  const gates = new Map<string, Card>();

  function cardAt(end: 'source' | 'target', link: Link): Card {
    const key = `${end} ${link[end]}`;
    const card = own.find(({ state }) => state === link[end]) ?? gates.get(key) ?? gateTo(plan, link[end]);
    if (!card)
      throw new Error(`${link.transitions.join()} has ${link[end]} as its ${end}, which is not a state`);
    if (card.kind === 'gate') gates.set(key, card);
    return card;
  }

  const connections = wires.map((link): Connection => {
    const [source, target] = [cardAt('source', link), cardAt('target', link)];
    const isBack = target.kind !== 'gate' && placeOf(link.target) < placeOf(link.source);
    // The step that a link leaves has all its descriptions.
    const words = source.kind === 'gate' ? (link.descriptions[0] ?? '') : labelOf(link);
    const label = setLabel(words, isRoomy ? 3 * LABEL_WIDTH : LABEL_WIDTH);
    return { link, label, isBack, left: isBack ? target : source, right: isBack ? source : target };
  });
  return layOut([...stacks, ...[...gates.values()].map((gate): Stack => [gate])], connections);
}

/** Gates and strict reading order are clearest, and each is given up only for a much larger picture. */
async function bestLayout(plan: Plan): Promise<Layout> {
  const order = readingOrder(plan);
  const isRoomy = plan.roots.length === 1;
  const inLine = (roots: string[]): string[][] => [...new Set(roots)].map((root) => [root]);
  const gated = await layOutStep(
    plan,
    inLine(order),
    ({ source, isUsual }) => (isUsual && source !== '') || (isRoomy && isWithin(source, plan.step)),
  );
  const satellites = order.filter((root) => isSatellite(plan, root));
  const scaleOf = ({ width, height }: Layout): number =>
    Math.min(1, ROOM.width / width, ROOM.height / height);
  let best = gated;
  for (const roots of isRoomy
    ? []
    : [inLine(order), inLine([...satellites, ...order]), byDistance(plan, order)]) {
    if (scaleOf(best) * WORTH_IT > 1) break;
    const plainer = await layOutStep(plan, roots, () => false);
    if (scaleOf(plainer) > scaleOf(best) * WORTH_IT) best = plainer;
  }
  return best;
}

export async function drawStep(chart: MarkedChart, step: MarkedState): Promise<Drawing> {
  const { width, height, cards, wires } = await bestLayout(planStep(chart, step));
  const title = nameOf(chart, step.id);
  const caption = setText(`${title}: ${step.description}`, 'subtitle', { x: MARGIN, y: MARGIN });
  const corner = { x: MARGIN, y: caption.y + caption.height + 12 };
  return {
    title,
    width: Math.ceil(Math.max(width, caption.width)) + 2 * MARGIN,
    height: Math.ceil(corner.y + height) + MARGIN,
    captions: [caption],
    hasLegend: true,
    cards: cards.map((card) => moved(card, corner)),
    wires: wires.map((wire) => movedWire(wire, corner)),
  };
}
