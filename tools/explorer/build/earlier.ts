import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runnerImport } from 'vite';
import type { AnyStateMachine } from 'xstate';
import { readChart, type Chart } from '../../../flow/chart.ts';
import { LISTING_FILE, parseListing } from '../../../flow/listing.ts';
import { atCommit } from '../../at-commit.ts';
import type { Version } from '../changes/noticed.ts';
import type * as Model from '../model/model.ts';
import { bundle, ENTRIES } from './bundle.ts';
import { sentencesIn } from './source.ts';

/** Not `instanceof`: the earlier files may load another build of XState than this one. */
function isMachine(value: unknown): value is AnyStateMachine {
  return value instanceof Object && 'root' in value && 'resolveState' in value;
}

async function chartsIn(folder: string): Promise<Chart[]> {
  const machines = join(folder, 'machines');
  const files = (existsSync(machines) ? readdirSync(machines) : [])
    .map((name) => join(machines, name, 'machine.ts'))
    .filter((file) => existsSync(file));
  const loaded = await Promise.all(files.map((file) => runnerImport<object>(file, { root: folder })));
  return loaded
    .flatMap(({ module }): unknown[] => Object.values(module))
    .filter(isMachine)
    .map(readChart);
}

/** By that version's own samples and player. */
async function screensIn(folder: string): Promise<Version['screens']> {
  const [{ module }, { script, css }, { inJsdom }] = await Promise.all([
    runnerImport<typeof Model>(join(folder, 'tools/explorer/model/model.ts'), {
      root: folder,
      logLevel: 'silent',
    }),
    bundle(folder, 'screens'),
    import('./jsdom.ts'),
  ]);
  const listing = parseListing(readFileSync(join(folder, LISTING_FILE), 'utf8'));
  return {
    css,
    staticScreens: await inJsdom(script, (copy) => module.screensOf(module.modelsOf(listing), copy)),
  };
}

function causeOf(error: unknown, folder: string): string {
  const message = error instanceof Error ? error.message : String(error);
  const missing = /Cannot find (?:module|package) '([@\w][^']*)'|resolve import "([@\w][^"]*)"/.exec(message);
  if (missing) return `it needs the package ${missing[1] ?? missing[2]}, which is not installed now`;
  if (!existsSync(join(folder, ENTRIES.screens))) return 'its explorer is too old to play them';
  return message.replaceAll(folder, '').split('\n', 1).join();
}

export function earlierVersion(repository: string, ref: string): Promise<Version & { ref: string }> {
  return atCommit(repository, ref, async (folder) => {
    const charts = await chartsIn(folder);
    const screens = await screensIn(folder).catch((error: unknown) => causeOf(error, folder));
    return { ref, charts, written: sentencesIn(folder), screens };
  });
}
