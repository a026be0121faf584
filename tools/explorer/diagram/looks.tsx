/** How each kind of transition is told apart: by icon and line as well as by colour. */
import type { ReactNode } from 'react';
import type { Change, Look } from '../model/marked-chart.ts';
import type { Point } from './drawing.ts';

export const COLOURS = {
  paper: '#fcfbf7',
  card: '#ffffff',
  ink: '#1b211e',
  muted: '#555d59',
  border: '#aeb5b0',
  usual: '#0f6b47',
  usualTint: '#e3f3ea',
};

interface Appearance {
  meaning: string;
  colour: string;
  tint: string;
  dash?: string;
  /** In a 12 by 12 box. */
  icon: string;
}

export const LOOKS: Record<Look, Appearance> = {
  event: { meaning: 'The person acts', colour: '#555d59', tint: '#eff0ee', icon: 'M2.5 1.5v9l2.6-2.6h4.4z' },
  outcome: {
    meaning: 'The server answers',
    colour: '#1d5fb8',
    tint: '#e8f0fc',
    icon: 'M1.5 4h9l-2.3-2.3M10.5 8h-9l2.3 2.3',
  },
  failure: {
    meaning: 'No answer comes',
    colour: '#b3261e',
    tint: '#fcecea',
    dash: '5 3',
    icon: 'M2.5 2.5l7 7M9.5 2.5l-7 7',
  },
  timer: {
    meaning: 'A timer runs out',
    colour: '#8a5a00',
    tint: '#fcf3dc',
    dash: '1.5 4',
    icon: 'M6 1a5 5 0 1 0 0 10a5 5 0 1 0 0-10M6 3.5V6h2.2',
  },
  always: {
    meaning: 'The site decides, unseen',
    colour: '#6b46a8',
    tint: '#f2edfa',
    icon: 'M6 1l5 5-5 5-5-5z',
  },
};

export const CHANGES: Record<Change | 'inside', { meaning: string; colour: string }> = {
  added: { meaning: 'Added', colour: '#7be0a0' },
  removed: { meaning: 'Removed', colour: '#ffa69e' },
  rerouted: { meaning: 'Re-routed', colour: '#ffd24d' },
  inside: { meaning: 'Changed', colour: '#ffd24d' },
};

export function LookIcon({ look, x, y, colour }: Point & { look: Look; colour?: string }): ReactNode {
  return (
    <path
      d={LOOKS[look].icon}
      transform={`translate(${x} ${y})`}
      fill="none"
      stroke={colour ?? LOOKS[look].colour}
      strokeWidth={1.4}
      strokeLinecap="round"
      strokeLinejoin="round"
    />
  );
}
