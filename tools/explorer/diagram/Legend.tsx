import type { ReactNode } from 'react';
import type { Look } from '../model/marked-chart.ts';
import type { Point } from './drawing.ts';
import { COLOURS, LookIcon, LOOKS } from './looks.tsx';
import { translate, Words } from './shapes.tsx';
import { setText } from './text.ts';

export const LEGEND: Look[] = ['event', 'outcome', 'failure', 'timer', 'always'];
const FIRST = 118;
const ENTRY = 150;

export const LEGEND_SIZE = { width: FIRST + LEGEND.length * ENTRY + 60, height: 22 };

export function Legend(at: Point): ReactNode {
  return (
    <g transform={translate(at)}>
      <path d="M1 7h22" stroke={COLOURS.usual} strokeWidth={3} strokeLinecap="round" />
      <Words text={setText('The usual way', 'caption', { x: 30, y: 0 })} fill={COLOURS.muted} />
      {LEGEND.map((look, index) => (
        <g key={look} transform={translate({ x: FIRST + index * ENTRY, y: 0 })}>
          <path
            d="M0 7h18"
            stroke={LOOKS[look].colour}
            strokeWidth={1.4}
            strokeDasharray={LOOKS[look].dash}
            strokeLinecap="round"
          />
          <LookIcon look={look} x={22} y={1} />
          <Words text={setText(LOOKS[look].meaning, 'caption', { x: 38, y: 0 })} fill={COLOURS.muted} />
        </g>
      ))}
    </g>
  );
}
