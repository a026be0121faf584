import type { ReactNode } from 'react';
import type { Board } from '../model/board.ts';
import type { Funnel } from '../build/funnel.ts';
import type { Counts } from '../diagram/storyboard.ts';
import { moveTo, type Address } from './address.ts';

/** For everyone, or for one referral code. The empty code stands for those who came with none. */
export function countsOf(funnel: Funnel, code: string | undefined): Counts {
  const counts: Counts = {};
  for (const one of funnel) {
    if (code !== undefined && code !== (one.code ?? '')) continue;
    for (const { step, reached, left } of one.steps)
      counts[step] = {
        reached: (counts[step]?.reached ?? 0) + reached,
        left: (counts[step]?.left ?? 0) + left,
      };
  }
  return counts;
}

export function noteOnFunnel(funnel: Funnel, { panels }: Board, code: string | undefined): string {
  const steps = Object.keys(countsOf(funnel, code));
  if (steps.length === 0)
    return funnel.length > 0
      ? `The funnel has no code “${code}”.`
      : 'The funnel is empty: no application was started.';
  const unknown = steps.filter((step) => !panels.some(({ state }) => state === step));
  if (unknown.length > 0)
    return `The funnel also counts ${unknown.join(', ')}, which this flow does not have.`;
  return 'Counted from when the account is made. Pick a screen to open it.';
}

export function whoseCounts(code: string | undefined): string {
  return code === undefined ? 'everyone' : code ? `code ${code}` : 'those with no code';
}

export function CodeChoice({ funnel, address }: { funnel: Funnel; address: Address }): ReactNode {
  const codes = [undefined, ...new Set(funnel.map(({ code }) => code ?? ''))];
  return (
    <label>
      Drop-off for{' '}
      <select
        value={codes.indexOf(address.code)}
        onChange={({ target }) => moveTo({ ...address, code: codes[Number(target.value)] })}
      >
        {codes.map((code, at) => (
          <option key={at} value={at}>
            {code === undefined ? 'Everyone' : code ? `Code ${code}` : 'No code'}
          </option>
        ))}
      </select>
    </label>
  );
}
