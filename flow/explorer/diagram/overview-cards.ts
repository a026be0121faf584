/** A step's card in the overview, with a tag for each way out that is not drawn as a line. */
import { isWithin } from '../../chart.ts';
import type { MarkedChart, MarkedState } from '../atlas/marked-chart.ts';
import { counted, nameOf } from '../names.ts';
import { CardWriter, type Lead } from './card.ts';
import type { Card, Link } from './drawing.ts';

/** A step that more than this share of all steps lead to, or from, is a hub. */
const HUB_SHARE = 0.6;
const CAPTIONS = { target: 'From', source: 'To' };
const ENDS = ['target', 'source'] as const;

interface Tag extends Lead {
  /** The end of the link whose card it is on. */
  end: (typeof ENDS)[number];
}

function hubTag(first: Link, spokes: Link[], end: Tag['end']): Tag {
  const hub = first[end];
  const transitions = spokes.flatMap((spoke) => spoke.transitions);
  const descriptions = [...new Set(spokes.flatMap((spoke) => spoke.descriptions))];
  const link = { ...first, source: hub, target: hub, transitions, descriptions };
  return { link, end, far: hub, name: counted(spokes.length, 'step') };
}

/** A hub has one tag for all its links, in place of the same tag on every other card. */
export function tagsOf(stubs: Link[], stepCount: number): Tag[] {
  const plain = stubs.filter(({ isUsual, change }) => !isUsual && !change);
  const sharing = (link: Link, end: Tag['end']): Link[] => plain.filter((other) => other[end] === link[end]);
  const hubEndOf = (link: Link): Tag['end'] | undefined =>
    ENDS.find((end) => plain.includes(link) && sharing(link, end).length > stepCount * HUB_SHARE);
  return stubs.flatMap((link): Tag[] => {
    const hubEnd = hubEndOf(link);
    // A link between two hubs is a spoke of only one.
    const spokes = hubEnd && sharing(link, hubEnd).filter((other) => hubEndOf(other) === hubEnd);
    if (spokes) return link === spokes[0] ? [hubTag(link, spokes, hubEnd)] : [];
    // A transition of the whole chart has no card to start from.
    const [end, far] = link.source ? (['source', link.target] as const) : (['target', link.source] as const);
    return [{ link, end, far, name: nameOf(far) }];
  });
}

/** `place` counts from 1 along the happy path. A step that is not on it has none. */
export function stepCard(
  chart: MarkedChart,
  step: MarkedState,
  tags: Tag[],
  width: number,
  place?: number,
): Card {
  const writer = new CardWriter(width, `${place ? `${place}. ` : ''}${nameOf(step.id)}`, 'title');
  writer.text(step.description, 'body');
  for (const end of ENDS) {
    const own = tags.filter((tag) => tag.end === end && tag.link[end] === step.id);
    writer.tags(CAPTIONS[end], own);
  }
  const hasChanged =
    chart.states.some(({ id, change }) => change && isWithin(id, step.id)) ||
    chart.transitions.some(({ source, change }) => change && isWithin(source, step.id));
  return {
    ...writer.finish(step, chart),
    isUsual: place !== undefined,
    kind: step.isTransient ? 'transient' : 'screen',
    change: step.change ?? (hasChanged ? 'inside' : undefined),
  };
}
