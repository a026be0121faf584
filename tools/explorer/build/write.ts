/** Writes the explorer as static files, with the lists that its buttons also export. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { JSDOM } from 'jsdom';
import { FLOWS } from '../../../flow/flows.ts';
import { readListing } from '../../../flow/listing.ts';
import { noticedSince } from '../changes/noticed.ts';
import { changesMarkdown } from '../changes/telling.ts';
import { machineJson } from '../model/machine-json.ts';
import { modelsOf, screensOf, since } from '../model/model.ts';
import { readWording } from '../wording/collect.ts';
import { wordingCsv } from '../wording/where.ts';
import { inJsdom } from './jsdom.ts';
import type { Site } from './site.ts';

export async function write(site: Site, folder: string): Promise<void> {
  const [{ script, css }, sources, earlier] = await Promise.all([
    site.bundle('screens'),
    site.data.sources(),
    site.data.earlier(),
  ]);
  // The copies are read with this, as they are in a browser.
  globalThis.document = new JSDOM().window.document;
  const unread = modelsOf(readListing()).map((flow) => since(flow, earlier?.charts));
  const [wording, staticScreens] = await inJsdom(
    script,
    async (copy) => [await readWording(unread, sources, copy), await screensOf(unread, copy)] as const,
  );
  const flows = unread.map((flow) => ({ ...flow, wording: wording[flow.chart.id] ?? [] }));
  site.wording = wording;

  mkdirSync(folder, { recursive: true });
  const save = (name: string, content: string): void => writeFileSync(join(folder, name), content);
  for (const [name, make] of Object.entries(site.files)) save(name, await make());
  save('wording.csv', wordingCsv(flows));
  for (const { id, machine } of FLOWS) save(`${id}.machine.json`, machineJson(machine));
  if (!earlier) return;
  const noticed = noticedSince(earlier, {
    charts: flows.map(({ chart }) => chart),
    written: sources.written,
    screens: { css, staticScreens },
  });
  save('changes.md', changesMarkdown(flows, noticed));
}
