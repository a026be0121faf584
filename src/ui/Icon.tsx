import type { ReactNode } from 'react';

const RING = 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Z';

/** Strokes on a 24-unit square. */
const PATHS = {
  alert: 'M12 3.5 2.5 20h19ZM12 10v4.5M12 17.2v.1',
  'arrow-right': 'M4 12h16m-6-6 6 6-6 6',
  calendar: 'M4 6h16v14H4ZM4 10.5h16M8 3.5V7m8-3.5V7M8 15h3',
  chat: 'M4 5h16v11h-9l-4.5 4v-4H4ZM8 9h8m-8 3h5',
  check: 'm4.5 12.5 5 5 10-11',
  'chevron-down': 'm6 9.5 6 6 6-6',
  clock: `${RING}M12 7v5l3.5 2`,
  close: 'm6 6 12 12M18 6 6 18',
  database: 'M5 6c0-4 14-4 14 0v12c0 4-14 4-14 0ZM5 6c0 4 14 4 14 0M5 12c0 4 14 4 14 0',
  external: 'M10 5H5v14h14v-5M14 4h6v6m0-6-9 9',
  file: 'M6 3h8l5 5v13H6ZM14 3v5h5M9.5 13h6m-6 4h4',
  growth: 'm3 18 6-6 4 3 8-9m-5 0h5v5',
  info: `${RING}M12 11v5.5M12 7.7v.1`,
  lock: 'M5 10.5h14V21H5ZM8 10.5V7a4 4 0 0 1 8 0v3.5M12 14.5V17',
  mail: 'M3 5.5h18v13H3Zm0 1 9 7 9-7',
  menu: 'M4 7h16M4 12h16M4 17h16',
  mobile: 'M7 2.5h10v19H7ZM11 18h2',
  people: 'M9 5a3 3 0 1 0 0 6 3 3 0 0 0 0-6ZM3 20a6 6 0 0 1 12 0M16 5a3 3 0 0 1 0 6m1.5 4a6 6 0 0 1 3.5 5',
  phone: 'M4 4h4.5L10 8.5 8 10.5a12 12 0 0 0 5.5 5.5l2-2 4.5 1.5V20C11 20 4 13 4 4Z',
  pin: 'M12 21.5c-4-4-7-7.5-7-11.5a7 7 0 0 1 14 0c0 4-3 7.5-7 11.5ZM12 8a2 2 0 1 0 0 4 2 2 0 0 0 0-4Z',
  shield: 'M12 3 4.5 6v6c0 4.5 3 7.5 7.5 9 4.5-1.5 7.5-4.5 7.5-9V6Zm-3 9 2 2 4-4.5',
  upload: 'M12 16V4M7 9l5-5 5 5M4 15v5h16v-5',
  wallet: 'M4 7.5h16V20H4V6.5L17 4v3.5M20 12h-5v4h5',
} as const;

export type IconName = keyof typeof PATHS;

/** Decoration only: the text beside it carries the meaning. */
export function Icon({ name, size = 20 }: { name: IconName; size?: number }): ReactNode {
  return (
    <svg
      width={size}
      height={size}
      viewBox="0 0 24 24"
      fill="none"
      stroke="currentColor"
      strokeWidth="1.75"
      strokeLinecap="round"
      strokeLinejoin="round"
      aria-hidden="true"
    >
      <path d={PATHS[name]} />
    </svg>
  );
}
