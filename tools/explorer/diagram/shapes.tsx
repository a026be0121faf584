/** Plain SVG with its styles as attributes, which is what design tools can import. */
import type { ComponentProps, ReactNode } from 'react';
import { TEXT_STYLES, type Box, type Point, type TextBlock } from './drawing.ts';
import { COLOURS } from './looks.tsx';
import { widthOf } from './text.ts';

const CORNER = 7;
const HEAD = 7;

export function rounded(figure: number): number {
  return Math.round(figure * 10) / 10;
}

function pair({ x, y }: Point): string {
  return `${rounded(x)} ${rounded(y)}`;
}

export function translate(to: Point): string {
  return `translate(${pair(to)})`;
}

export function frameOf({ x, y, width, height }: Box): Box {
  return { x: rounded(x), y: rounded(y), width: rounded(width), height: rounded(height) };
}

/** Each line is held to the width that it was given, since a computer without Arial draws a wider font. */
export function Words({ text, fill = COLOURS.ink }: { text: TextBlock; fill?: string }): ReactNode {
  const { size, line, isBold } = TEXT_STYLES[text.style];
  return text.lines.map((words, index) => (
    <text
      key={index}
      x={rounded(text.x)}
      y={rounded(text.y + index * line + line / 2 + size * 0.35)}
      textLength={widthOf(words, text.style)}
      lengthAdjust="spacingAndGlyphs"
      fontSize={size}
      fontWeight={isBold ? 'bold' : undefined}
      fill={fill}
    >
      {words}
    </text>
  ));
}

export function Linked({ children, ...link }: ComponentProps<'a'>): ReactNode {
  return link.href ? <a {...link}>{children}</a> : children;
}

/** A point some way from one point towards another, and never past halfway. */
function towards(from: Point, to: Point, distance: number): Point {
  const share = Math.min(0.5, distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1));
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** A line with rounded corners that stops inside its arrowhead. */
export function linePath(points: Point[]): string {
  return points
    .map((point, index) => {
      const [before, after] = [points[index - 1], points[index + 1]];
      if (!before) return `M${pair(point)}`;
      if (!after) return `L${pair(towards(point, before, HEAD - 2))}`;
      return `L${pair(towards(point, before, CORNER))}Q${pair(point)} ${pair(towards(point, after, CORNER))}`;
    })
    .join('');
}

export function headPath(points: Point[], spread: number): string {
  const [before, tip] = points.slice(-2);
  if (!before || !tip) return '';
  const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
  const [along, across] = [Math.cos(angle), Math.sin(angle)];
  const barb = (side: number): string =>
    pair({ x: tip.x - HEAD * along + side * across, y: tip.y - HEAD * across - side * along });
  return `M${pair(tip)}L${barb(spread)}L${barb(-spread)}z`;
}
