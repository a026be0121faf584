/** The explorer's files. Each is made when it is first asked for, and again only once a source of it is saved. */
import { readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { commitOf } from '../../at-commit.ts';
import { LISTING_FILE } from '../../../flow/listing.ts';
import type { Data } from '../model/data.ts';
import { bundle, type Bundle, type ENTRIES } from './bundle.ts';
import { earlierVersion } from './earlier.ts';
import type { Funnel } from './funnel.ts';
import { refusalsIn } from './refusals.ts';
import { sentencesIn } from './source.ts';

export const PROJECT = fileURLToPath(new URL('../../..', import.meta.url));

/** Of a page, a script or a sheet. */
export const typeOf = (name: string): string =>
  `text/${extname(name).slice(1).replace('js', 'javascript')}; charset=utf-8`;

const read = (file: string): string => readFileSync(join(PROJECT, file), 'utf8');

/** As a script, because a page that is opened from disk can fetch nothing. */
const asScript = (name: keyof Data, value: unknown): string =>
  `(window.explorerData ??= {}).${name} = JSON.parse(${JSON.stringify(JSON.stringify(value))});`;

export class Site {
  readonly #bundles = new Map<string, Promise<Bundle>>();
  #earlier: Promise<Data['earlier']> | undefined;
  /** A build reads it beforehand. Otherwise the page does. */
  wording: Data['project']['wording'] = null;

  constructor(
    private readonly against: string | undefined,
    private readonly funnel: Funnel | null,
  ) {
    if (against !== undefined) commitOf(PROJECT, against);
  }

  bundle(entry: keyof typeof ENTRIES): Promise<Bundle> {
    const made = this.#bundles.get(entry) ?? bundle(PROJECT, entry);
    this.#bundles.set(entry, made);
    return made;
  }

  /** A sheet may be in a bundle by way of `@import`, and a bundle that failed may lack any file. */
  async forget(saved: string): Promise<void> {
    for (const [entry, made] of this.#bundles) {
      const isKept = await made.then(
        ({ sources }) => !sources.has(saved) && !saved.endsWith('.css'),
        () => false,
      );
      if (!isKept && this.#bundles.get(entry) === made) this.#bundles.delete(entry);
    }
  }

  readonly data: { [Name in keyof Data]: () => Promise<Data[Name]> } = {
    project: async () => ({
      listing: read(LISTING_FILE),
      css: (await this.bundle('screens')).css,
      funnel: this.funnel,
      against: this.against ?? null,
      wording: this.wording,
    }),
    sources: async () => ({ written: sentencesIn(PROJECT), refusals: refusalsIn(PROJECT) }),
    earlier: async () =>
      this.against === undefined ? null : (this.#earlier ??= earlierVersion(PROJECT, this.against)),
  };

  readonly files: Record<string, () => Promise<string>> = {
    'index.html': async () => read('tools/explorer/index.html'),
    'screen.html': async () => read('tools/explorer/screen/screen.html'),
    'explorer.js': async () => (await this.bundle('explorer')).script,
    'explorer.css': async () => (await this.bundle('explorer')).css,
    'screens.js': async () => (await this.bundle('screens')).script,
    'screens.css': async () => (await this.bundle('screens')).css,
    'project.js': async () => asScript('project', await this.data.project()),
    'sources.js': async () => asScript('sources', await this.data.sources()),
    'earlier.js': async () => asScript('earlier', await this.data.earlier()),
  };
}
