import { renderToStaticMarkup } from 'react-dom/server';
import { DiagramSvg } from './DiagramSvg.tsx';
import type { Drawing } from './drawing.ts';

/** A standalone SVG file, with a group to a line so that a change reads as a diff. */
export function toSvg(drawing: Drawing): string {
  return `${renderToStaticMarkup(<DiagramSvg drawing={drawing} />).replaceAll('<g ', '\n<g ')}\n`;
}
