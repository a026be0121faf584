import { useState } from 'react';
import { formatNaira, groupThousands } from '../../../domain/money.ts';
import { normaliseDigits, parseAmount } from '../../../domain/normalise.ts';
import { count } from '../../../domain/words.ts';
import { useRemembered } from '../use-remembered.ts';

export interface Range {
  min: number;
  max: number;
  /** Left out, it is 1. */
  step?: number;
}

/** What is in a box, the figure that the estimate uses, and why the two differ when they do. */
export interface Choice {
  text: string;
  value: number;
  note?: string;
  isUnreadable?: boolean;
}

function nearest(text: string, wanted: number, range: Range, show: (value: number) => string): Choice {
  const { step = 1 } = range;
  const value = Math.min(range.max, Math.max(range.min, Math.round(wanted / step) * step));
  if (value === wanted) return { text, value };
  if (wanted > range.max) return { text, value, note: `Showing ${show(value)}, the most that we offer` };
  if (wanted < range.min) return { text, value, note: `Showing ${show(value)}, the least that we offer` };
  return { text, value, note: `Showing ${show(value)}, the nearest step` };
}

/** Why an amount cannot be read, if it cannot. */
export function doubtAbout(text: string): string | undefined {
  const parsed = parseAmount(text);
  return parsed.kind === 'amount' ? undefined : parsed.why;
}

export function readAmount(text: string, range: Range, last: Choice): Choice {
  const parsed = parseAmount(text);
  if (parsed.kind === 'amount') return nearest(text, parsed.naira, range, formatNaira);
  return { text, value: last.value, note: parsed.why, isUnreadable: true };
}

export function readMonths(text: string, range: Range, last: Choice): Choice {
  const digits = normaliseDigits(text);
  // Dropping the separator would turn 1.2 into 12.
  if (!/^\d+$/.test(digits) || /[.,/-]/.test(text)) {
    return { text, value: last.value, note: 'Enter a whole number of months', isUnreadable: true };
  }
  return nearest(text, Number(digits), range, (months) => count(months, 'month'));
}

/** All that a `Dial` needs. It is remembered under its `name`. */
export interface Chosen extends Choice {
  name: string;
  onType: (text: string) => void;
}

/** A box's text, read within a range. While it cannot be read, the figure before it stands. */
export function useChoice(name: string, opening: number, range: Range, read: typeof readAmount): Chosen {
  const [text, setText] = useRemembered(name, groupThousands(String(opening)));
  const [before, setBefore] = useState<Choice>({ text, value: opening });
  const choice = read(text, range, before);
  function onType(next: string): void {
    setBefore(choice);
    setText(next);
  }
  return { ...choice, name, onType };
}
