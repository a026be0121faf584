import type { ReactNode } from 'react';
import { lender } from '../../lender.config.ts';

/** The sun rising over water. The logo, the favicon and the link preview all draw this. */
export function BrandMark({ size }: { size: number }): ReactNode {
  return (
    <svg xmlns="http://www.w3.org/2000/svg" width={size} height={size} viewBox="0 0 40 40" aria-hidden="true">
      <rect width="40" height="40" rx="11" fill={lender.brandColour} />
      <path d="M10 20a10 10 0 0 1 20 0Z" fill={lender.accentColour} />
      <path d="M9 25h22M14.5 30.5h11" stroke="#fff" strokeWidth="2.5" strokeLinecap="round" />
    </svg>
  );
}
