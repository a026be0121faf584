/** The way through in one row of pictures, then what follows it, then the side trips. */
import { isWithin } from '../../../flow/chart.ts';
import type { Board, Panel } from '../model/board.ts';
import type { MarkedChart } from '../model/marked-chart.ts';
import { CardWriter, type Lead } from './card.ts';
import { MARGIN, moved, type Card, type Drawing, type Link, type Wire } from './drawing.ts';
import { setText } from './text.ts';

/** By step. */
export type Counts = Partial<Record<string, { reached: number; left: number }>>;

/** What may be laid over the cards: the funnel's counts, and a chart's changes. */
interface Extras {
  counts?: Counts | undefined;
  whose?: string | undefined;
  chart?: MarkedChart;
}

const WIDTH = 1390;
const CARD = { narrowest: 112, widest: 200, picture: 190 };
const GAP = 22;
const CAPTION = 26;
const GROUPS = { after: 'After submitting', aside: 'Side trips' };

function changeOf({ states, transitions }: MarkedChart, id: string): Card['change'] {
  const inside = [...states.map((state) => ({ ...state, source: state.id })), ...transitions];
  const hasChanged = inside.some(({ change, source }) => change && isWithin(source, id));
  return states.find((state) => state.id === id)?.change ?? (hasChanged ? 'inside' : undefined);
}

function cardOf(
  board: Board,
  panel: Panel,
  width: number,
  band: number,
  { counts = {}, chart }: Extras,
): Card {
  const { state, title, description, row, condition, pictured, wayIn, wayOn } = panel;
  const lead = (link: Link, far: string): Lead => ({
    link,
    far,
    name: board.panels.find((one) => one.state === far)?.name ?? '',
  });
  const writer = new CardWriter(width, title, 'subtitle', band);
  writer.picture(pictured, CARD.picture);
  if (row !== 'way' || condition) writer.text(condition ?? description, 'caption');
  if (row === 'aside' && wayIn) writer.tags('From', [lead(wayIn, wayIn.source)]);
  if (wayOn) writer.onward(lead(wayOn, wayOn.target));
  const count = counts[state];
  if (count) {
    const { reached, left } = count;
    const most = Math.max(1, ...Object.values(counts).map((one) => one?.reached ?? 0));
    writer.bar(reached / most, left / most);
    const share = reached > 0 && left > 0 ? ` (${Math.round((100 * left) / reached) || '<1'}%)` : '';
    writer.text(
      `${reached.toLocaleString('en')} reached\n${left.toLocaleString('en')} left here${share}`,
      'body',
    );
  }
  return {
    ...writer.card(),
    state,
    description,
    kind: condition ? 'conditional' : 'screen',
    isUsual: row === 'way' && !condition,
    change: chart && changeOf(chart, state),
  };
}

export function drawStoryboard(board: Board, extras: Extras = {}): Drawing {
  const way = board.panels.filter(({ row }) => row === 'way');
  const width = Math.min(CARD.widest, Math.max(CARD.narrowest, Math.floor((WIDTH + GAP) / way.length) - GAP));
  const inRow = Math.max(way.length, Math.floor((WIDTH + GAP) / (width + GAP)));
  const drawing: Drawing = {
    title: board.title,
    width: 0,
    height: MARGIN,
    captions: [],
    cards: [],
    wires: [],
  };

  function add(caption: string, panels: Panel[]): void {
    if (panels.length === 0) return;
    drawing.captions.push(setText(caption, 'subtitle', { x: MARGIN, y: drawing.height }));
    drawing.height += CAPTION;
    for (let first = 0; first < panels.length; first += inRow) {
      const write = (band: number): Card[] =>
        panels.slice(first, first + inRow).map((panel) => cardOf(board, panel, width, band, extras));
      const cards = write(Math.max(...write(0).map(({ band }) => band)));
      const [y, height] = [drawing.height, Math.max(...cards.map((card) => card.height))];
      drawing.cards.push(
        ...cards.map((card, at) => ({ ...moved(card, { x: MARGIN + at * (width + GAP), y }), height })),
      );
      drawing.width = Math.max(drawing.width, cards.length * (width + GAP) - GAP + 2 * MARGIN);
      drawing.height += height + GAP;
    }
  }

  const counted =
    extras.whose && `. Drop-off for ${extras.whose}, where a draft in progress counts as having left.`;
  add(`${board.title}: the way that most people go${counted ?? ''}`, way);
  for (const [row, caption] of Object.entries(GROUPS))
    add(
      caption,
      board.panels.filter((panel) => panel.row === row),
    );
  drawing.wires = way.flatMap(({ wayIn }, at): Wire[] => {
    const { x = 0, y = 0, height = 0 } = { ...drawing.cards[at] };
    return wayIn && at > 0
      ? [{ ...wayIn, points: [x - GAP, x].map((end) => ({ x: end, y: y + height * 0.4 })) }]
      : [];
  });
  return drawing;
}
