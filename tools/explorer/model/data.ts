/** What the page cannot work out for itself, since it is on disk or in git. Each part is loaded when it is needed. */
import type { Funnel } from '../build/funnel.ts';
import type { Version } from '../changes/noticed.ts';
import type { Wordings } from '../wording/collect.ts';
import type { Sources } from '../wording/written.ts';

export interface Data {
  project: {
    listing: string;
    /** For the static screens. */
    css: string;
    funnel: Funnel | null;
    against: string | null;
    wording: Wordings | null;
  };
  sources: Sources;
  earlier: (Version & { ref: string }) | null;
}
