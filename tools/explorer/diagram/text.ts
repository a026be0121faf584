/** Measures and wraps text without a browser, so that a layout is the same on every machine. */
import { TEXT_STYLES, type Point, type TextBlock } from './drawing.ts';

/** These three have the same letter widths, and nearly every computer has one. */
export const FONT = "Arial, Helvetica, 'Liberation Sans', sans-serif";

export type TextStyle = TextBlock['style'];

/** In ems, each rounded up to its group's widest letter. */
const WIDTHS: [letters: RegExp, ems: number][] = [
  [/[ijl‘’']/, 0.23],
  [/[ !,./:;Ift]/, 0.28],
  [/[-()r“”›]/, 0.34],
  [/[Jcksvxyz]/, 0.5],
  [/[Mm]/, 0.84],
  [/[A-VX-Zw]/, 0.72],
  [/[a-z\d?]/, 0.56],
];
const BOLD = 1.1;

const EMS: Record<string, number> = {};
const emsOf = (letter: string): number =>
  (EMS[letter] ??= WIDTHS.find(([letters]) => letters.test(letter))?.[1] ?? 1);

export function widthOf(text: string, style: TextStyle): number {
  const { size, isBold } = TEXT_STYLES[style];
  const ems = Array.from(text, emsOf);
  return Math.ceil(ems.reduce((sum, em) => sum + em, 0) * size * (isBold ? BOLD : 1));
}

function wrap(paragraph: string, style: TextStyle, most: number): string[] {
  const lines: string[] = [];
  for (const word of paragraph.split(' ').filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && widthOf(longer, style) <= most) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

export function setText(text: string, style: TextStyle, { x, y }: Point, most = Infinity): TextBlock {
  const lines = text.split('\n').flatMap((paragraph) => wrap(paragraph, style, most));
  const width = Math.max(0, ...lines.map((line) => widthOf(line, style)));
  return { x, y, width, height: lines.length * TEXT_STYLES[style].line, lines, style };
}
