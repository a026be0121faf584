import type { ReactNode } from 'react';
import { MARGIN, type Box, type Card, type Drawing } from './drawing.ts';
import { StubShape, WireShape } from './LinkShapes.tsx';
import { Legend, LEGEND_SIZE } from './Legend.tsx';
import { CHANGES, COLOURS, LOOKS } from './looks.tsx';
import type { Marks } from './marks.ts';
import { frameOf, Linked, rounded, translate, Words } from './shapes.tsx';
import { FONT, setText } from './text.ts';

const RADIUS = 9;

const BANDS: Record<Card['kind'], string> = {
  screen: LOOKS.event.tint,
  group: LOOKS.event.tint,
  gate: COLOURS.paper,
  conditional: COLOURS.usualTint,
  busy: LOOKS.outcome.tint,
  transient: LOOKS.always.tint,
};

function bandPath({ width, height, band }: Card): string {
  const foot = height > band ? 0 : RADIUS;
  const [right, arc] = [rounded(width), `a${RADIUS} ${RADIUS} 0 0 1`];
  const corner = (x: number, y: number): string => (foot ? `${arc} ${x} ${y}` : '');
  return `M0 ${RADIUS}${arc} ${RADIUS} -${RADIUS}H${right - RADIUS}${arc} ${RADIUS} ${RADIUS}V${band - foot}${corner(-foot, foot)}H${foot}${corner(-foot, -foot)}z`;
}

function ChangeBadge({ change, right }: { change: keyof typeof CHANGES; right: number }): ReactNode {
  const text = setText(CHANGES[change].meaning, 'tag', { x: 6, y: 1 });
  return (
    <g transform={translate({ x: right - text.width - 18, y: -8 })}>
      <rect width={text.width + 12} height={15} rx={7.5} fill={CHANGES[change].colour} />
      <Words text={text} />
    </g>
  );
}

function Bar({ reached, left, ...box }: NonNullable<Card['bar']>): ReactNode {
  const part = (from: number, to: number): Box =>
    frameOf({ ...box, x: box.x + box.width * from, width: box.width * (to - from) });
  return (
    <>
      <rect {...part(0, 1)} fill={LOOKS.event.tint} />
      <rect {...part(0, reached - left)} fill={COLOURS.usual} />
      <rect {...part(reached - left, reached)} fill={LOOKS.failure.colour} />
    </>
  );
}

function CardShape({ card, marks }: { card: Card; marks: Marks }): ReactNode {
  const { state, kind, isUsual, change, texts, stubs, picture, bar } = card;
  const image = picture?.state && marks.pictureOf?.(picture.state);
  const [title, ...others] = texts;
  const isSolid = isUsual && kind !== 'gate';
  const size = { width: rounded(card.width), height: rounded(card.height), rx: RADIUS };
  const face = (
    <>
      <title>{card.description}</title>
      {change && <rect {...size} fill="none" stroke={CHANGES[change].colour} strokeWidth={8} />}
      <rect {...size} fill={COLOURS.card} />
      <path d={bandPath(card)} fill={isSolid ? COLOURS.usual : BANDS[kind]} />
      {picture && <rect {...frameOf(picture)} fill={LOOKS.event.tint} />}
      {image && (
        <image
          data-picture={picture.state}
          href={image}
          {...frameOf(picture)}
          preserveAspectRatio="xMidYMin slice"
        />
      )}
      {bar && <Bar {...bar} />}
      <rect
        {...size}
        data-outline=""
        fill="none"
        stroke={isUsual ? COLOURS.usual : COLOURS.border}
        strokeWidth={isSolid ? 1.6 : 1}
        strokeDasharray={/transient|gate|conditional/.test(kind) ? '4 3' : undefined}
      />
      {title && <Words text={title} fill={isSolid ? COLOURS.card : COLOURS.ink} />}
      {others.map((text, index) => (
        <Words key={index} text={text} fill={COLOURS.muted} />
      ))}
    </>
  );
  return (
    <g
      transform={translate(card)}
      {...(kind === 'gate' ? { 'data-gate': state } : { 'data-state-id': state })}
      data-change={change}
      data-light={marks.lightOfState?.(state)}
      opacity={change === 'removed' ? 0.7 : undefined}
    >
      <Linked href={marks.hrefOf?.(state)}>{face}</Linked>
      {stubs.map((stub, index) => (
        <StubShape key={index} stub={stub} marks={marks} />
      ))}
      {change && <ChangeBadge change={change} right={card.width} />}
    </g>
  );
}

export function sizeOf({ width, height, hasLegend }: Drawing): { width: number; height: number } {
  return {
    width: Math.ceil(Math.max(width, LEGEND_SIZE.width + 2 * MARGIN)),
    height: Math.ceil(height + (hasLegend ? LEGEND_SIZE.height : 0)),
  };
}

export function DiagramSvg({ drawing, marks = {} }: { drawing: Drawing; marks?: Marks }): ReactNode {
  const { width, height } = sizeOf(drawing);
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      fontFamily={FONT}
      aria-label={drawing.title}
    >
      <rect width={width} height={height} fill={COLOURS.paper} />
      {drawing.captions.map((text, index) => (
        <Words key={index} text={text} />
      ))}
      {drawing.cards.map((card, index) => (
        <CardShape key={`${card.state} ${index}`} card={card} marks={marks} />
      ))}
      {drawing.wires.map((wire) => (
        <WireShape key={[wire.target, ...wire.transitions].join()} wire={wire} marks={marks} />
      ))}
      {drawing.hasLegend && <Legend x={MARGIN} y={drawing.height - 2} />}
    </svg>
  );
}
