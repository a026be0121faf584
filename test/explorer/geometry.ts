import { moved, type Box, type Drawing, type Point } from '../../tools/explorer/diagram/drawing.ts';
import { drawStep } from '../../tools/explorer/diagram/step.ts';
import { setText } from '../../tools/explorer/diagram/text.ts';
import type { MarkedChart } from '../../tools/explorer/model/marked-chart.ts';

/** By step. */
export type Drawings = Record<string, Drawing>;

/** All of them, unless some are named. */
export async function drawSteps(chart: MarkedChart, ...only: string[]): Promise<Drawings> {
  const steps: Drawings = {};
  for (const state of chart.states)
    if (only.length > 0 ? only.includes(state.id) : !state.parent)
      steps[state.id] = await drawStep(chart, state);
  return steps;
}

/** Shapes may touch. */
const SLACK = 0.6;

function overlap(one: Box, other: Box) {
  return (
    one.x + SLACK < other.x + other.width &&
    other.x + SLACK < one.x + one.width &&
    one.y + SLACK < other.y + other.height &&
    other.y + SLACK < one.y + one.height
  );
}

function contains(outer: Box, inner: Box) {
  return (
    inner.x >= outer.x - SLACK &&
    inner.y >= outer.y - SLACK &&
    inner.x + inner.width <= outer.x + outer.width + SLACK &&
    inner.y + inner.height <= outer.y + outer.height + SLACK
  );
}

function pairs<Item>(items: Item[]) {
  return items.flatMap((one, index) => items.slice(index + 1).map((other) => [one, other] as const));
}

function segment(from: Point, to: Point): Box {
  const [x, y] = [Math.min(from.x, to.x), Math.min(from.y, to.y)];
  return { x, y, width: Math.abs(from.x - to.x), height: Math.abs(from.y - to.y) };
}

/** All that is wrong with a drawing's geometry, in words. */
export function geometryFaults({ cards, wires, captions, width, height }: Drawing): string[] {
  const faults: string[] = [];
  // On the storyboard, a state stands beside its step.
  const nests = !cards.some(({ picture }) => picture);
  const isInside = (state: string, outer: string) => nests && state.startsWith(`${outer}.`);
  const labels = wires.flatMap(({ label }, wire) =>
    label ? { ...label, wire, name: label.text.lines.join(' ') } : [],
  );
  const loose = [...labels, ...captions.map((text) => ({ ...text, name: text.lines.join(' ') }))];

  for (const shape of [...cards, ...loose])
    if (!contains({ x: 0, y: 0, width, height }, shape)) faults.push('Something is off the page');
  for (const [one, other] of pairs(loose))
    if (overlap(one, other)) faults.push(`"${one.name}" overlaps "${other.name}"`);
  for (const [one, other] of pairs(cards)) {
    const isNested = isInside(other.state, one.state) && other.kind !== 'gate' && one.kind !== 'gate';
    if (isNested ? !contains(one, other) : overlap(one, other))
      faults.push(`${one.state} overlaps ${other.state}`);
  }

  for (const card of cards) {
    for (const label of loose)
      if (overlap(card, label)) faults.push(`"${label.name}" overlaps ${card.state}`);
    const lines = [...card.texts, ...card.stubs.flatMap(({ text }) => text ?? [])].flatMap((text) =>
      text.lines.map((line, index) => ({
        ...setText(line, text.style, { x: text.x, y: text.y + (index * text.height) / text.lines.length }),
        name: line,
      })),
    );
    const tags = card.stubs.map(({ tag }) => ({ ...tag, name: tag.text.lines.join(' ') }));
    const inner = cards.filter(
      ({ state, kind }) =>
        nests && kind !== 'gate' && card.kind !== 'gate' && state.replace(/\.?\w+$/, '') === card.state,
    );
    const contents = [
      ...[...lines, ...tags].map((shape) => moved(shape, card)),
      ...inner.map((child) => ({ ...child, name: child.state })),
    ];
    for (const shape of contents)
      if (!contains(card, shape)) faults.push(`"${shape.name}" spills out of ${card.state}`);
    for (const [one, other] of pairs(contents))
      if (overlap(one, other)) faults.push(`"${one.name}" overlaps "${other.name}" in ${card.state}`);
  }

  for (const [index, { points, source, target, transitions }] of wires.entries()) {
    const segments = points.slice(1).map((point, at) => segment(points[at]!, point));
    const crosses = (box: Box) => segments.some((part) => overlap(part, box));
    const name = transitions[0];
    for (const card of cards) {
      const holdsAnEnd = isInside(source, card.state) || isInside(target, card.state);
      if (crosses(card) && !holdsAnEnd) faults.push(`${name} runs through ${card.state}`);
    }
    for (const { wire: at, ...label } of labels)
      if (crosses(label) !== (at === index))
        faults.push(`${name} ${at === index ? 'misses' : 'runs through'} "${label.name}"`);
    for (const [state, point] of [
      [source, points[0]!],
      [target, points.at(-1)!],
    ] as const) {
      if (!cards.some((card) => card.state === state && contains(card, segment(point, point))))
        faults.push(`${name} does not touch ${state}`);
    }
  }
  return faults;
}
