/** Sentences as the source has them. */
import type { Chart } from '../../../flow/chart.ts';

/** Stands for whatever a template fills in. */
export const GAP = '…';

/** Where the flows' own words are. */
export const SCREEN_SOURCES = /^(domain|machines|src\/(api|investment|loan|ui|wizard))\//;

export interface Written {
  file: string;
  text: string;
}

/** What the server can say when it refuses a call. The samples hold only some of it. */
export interface Refusal {
  text: string;
  /** Those whose handlers are the nearest to use it. */
  calls: string[];
}

export interface Sources {
  written: Written[];
  refusals: Refusal[];
}

/** Whether some words are this sentence with its gaps filled, or hold it. */
export function says(words: string, written: string): boolean {
  let from = 0;
  return written.split(GAP).every((part) => {
    const at = words.indexOf(part.trim(), from);
    from = at + part.trim().length;
    return at >= 0;
  });
}

const MOST_FILES = 3;
/** A sentence this long is not in some words by chance. */
const TELLING_LETTERS = 20;

/** The files of the longest sentence that is in these words. */
export function filesSaying(words: string, written: Written[]): string[] {
  const found = written.filter(
    ({ text }) => text.length > Math.min(words.length / 2, TELLING_LETTERS) && says(words, text),
  );
  const most = Math.max(...found.map(({ text }) => text.length));
  const files = new Set(found.flatMap(({ file, text }) => (text.length === most ? file : [])));
  return files.size > MOST_FILES ? [] : [...files];
}

/** The charts' labels and descriptions are for designers, and are left out. */
export function forApplicants(written: Written[], charts: Chart[]): Written[] {
  const described = charts
    .flatMap((chart) => [chart, ...chart.states, ...chart.transitions])
    .map(({ description }) => description);
  described.push(...charts.flatMap(({ states }) => states.flatMap(({ label }) => label ?? [])));
  return written.filter(
    ({ file, text }) =>
      !file.startsWith('machines/') ||
      !(text.includes(', and needs') || described.some((one) => says(one, text))),
  );
}
