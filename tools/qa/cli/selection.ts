/** `--changed` and `--through`: the cases that are worth testing again. */
import { spawnSync } from 'node:child_process';
import { parse } from 'csv-parse/sync';
import { isWithin } from '../../../flow/chart.ts';
import type { FlowPaths } from '../../../flow/report.ts';
import { atCommit } from '../../at-commit.ts';
import type { TestCase } from '../manual/cases.ts';
import { FORMATS } from '../manual/formats.ts';
import { dryRun } from '../player/dry-run.ts';
import { scriptFor, type Script } from '../player/script.ts';
import { UsageError } from './usage-error.ts';

type Row = Record<string, string>;

/** By case, what a tester does and expects. A new title or tag is no reason to test again. */
function stepsIn(csv: string): Map<string, { title: string; steps: string }> {
  const cases = new Map<string, { title: string; steps: string }>();
  for (const row of parse<Row>(csv, { columns: true })) {
    const { Path: id = '', Title: title = '' } = row;
    const step = ['Action', 'Test data', 'Expected result', 'Arranged'].map((column) => row[column]);
    cases.set(id, { title, steps: (cases.get(id)?.steps ?? '') + JSON.stringify(step) });
  }
  return cases;
}

/** By that version's own command, so its screens and samples count as well as its chart. */
async function exportAt(ref: string, site: string): Promise<string> {
  const args = ['--import', 'tsx', '--import', './test/frozen/register.js', 'scripts/paths.ts'];
  const { stdout, stderr } = await atCommit(process.cwd(), ref, (cwd) =>
    spawnSync(process.execPath, [...args, '--format', 'csv', '--site', site], {
      cwd,
      encoding: 'utf8',
      maxBuffer: Infinity,
    }),
  ).catch((error: Error) => {
    throw new UsageError(error.message);
  });
  if (stdout) return stdout;
  throw new UsageError(
    `The cases of "${ref}" could not be exported: ${/\w*Error.*/.exec(stderr)?.[0] ?? stderr}`,
  );
}

function retired(id: string, title: string): TestCase {
  const steps = [{ action: 'Remove this case', data: [], arranged: [], expected: [] }];
  const [flow = ''] = id.split('-');
  return { flow, id, title, priority: 'Low', tags: ['retired'], preconditions: [], files: [], steps };
}

/** Those that differ from an earlier CSV export, each tagged `added`, `changed` or `retired`. */
export function changedFrom(earlier: string, cases: TestCase[]): TestCase[] {
  const [before, now] = [stepsIn(earlier), stepsIn(FORMATS.csv(cases).join('\n'))];
  return [
    ...cases
      .filter(({ id }) => before.get(id)?.steps !== now.get(id)?.steps)
      .map((one) => ({ ...one, tags: [before.has(one.id) ? 'changed' : 'added', ...one.tags] })),
    ...[...before].flatMap(([id, { title }]) => (now.has(id) ? [] : retired(id, title))),
  ];
}

export async function changedSince(ref: string, cases: TestCase[], site: string): Promise<TestCase[]> {
  return changedFrom(await exportAt(ref, site), cases);
}

/** As people type them: in any case, with any kind of quote or space. */
const plain = (words: string) =>
  words.toLowerCase().replace(/[‘’]/g, "'").replace(/["“”]/g, '').replace(/\s+/g, ' ').trim();

/** The ids of the paths that pass through a state or, if `wanted` names none, that show those words. */
export async function passingThrough(wanted: string, scripts: Script[], all: FlowPaths[]): Promise<string[]> {
  const statesOf = ({ flow }: FlowPaths) =>
    flow.chart.states.flatMap(({ id }) => ([id, `${flow.id}.${id}`].includes(wanted) ? id : []));
  const isState = all.flatMap(statesOf).length > 0;
  const ids = [];
  for (const one of all)
    for (const { id, steps } of one.paths) {
      const passed = steps.flatMap(({ through }) => through);
      const isOnIt = isState
        ? statesOf(one).some((state) => passed.some((leaf) => isWithin(leaf, state)))
        : plain(await wordsAlong(scriptFor(scripts, one.flow.id), steps)).includes(plain(wanted));
      if (isOnIt) ids.push(id);
    }
  if (ids.length > 0) return ids;
  throw new UsageError(`No state is called "${wanted}", and no case shows those words.`);
}

async function wordsAlong(script: Script, steps: FlowPaths['paths'][number]['steps']): Promise<string> {
  const words = (await dryRun(script, steps)).flatMap(({ screen, step }) => {
    const { heading, dialog, says, alsoSays, offers, links = {}, form } = screen ?? {};
    const fields = Object.values(form?.fields ?? {}).flatMap(({ label, hint }) => [label, hint]);
    const toasts = step.effects.map(({ toast }) => toast?.message);
    const mistakes = Object.values(step.move.event.output?.errors ?? {});
    return [heading, dialog, says, alsoSays, offers, Object.keys(links), fields, toasts, mistakes].flat();
  });
  return words.join(' | ');
}
