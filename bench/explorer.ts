/** What a designer waits for, as multiples of `npm run build`. docs/flow-explorer.md has the figures. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { chromiumOptions } from '../tools/chromium.ts';
import { removeDir, ROOT } from '../tools/test-server/data-dir.ts';
import { copyProject } from '../tools/test-server/project-copy.ts';
import { median, report } from './shared-report.ts';

const RUNS = 3;

const project = await copyProject();
for (const name of ['scripts', 'test', 'docs'])
  cpSync(join(ROOT, name), join(project, name), { recursive: true });
const run = (program: string, ...args: string[]): unknown =>
  execFileSync(program, args, { cwd: project, maxBuffer: Infinity, stdio: 'pipe' });
run('git', 'init');
run('git', 'add', '.', ':!node_modules');
run('git', '-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', 'commit', '--message', 'Earlier');

const browser = await chromium.launch(chromiumOptions());
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
page.setDefaultTimeout(600_000);
const screen = page.frameLocator('iframe[title="The screen"]');

/** By the clock, since the server and the browser work side by side. `before` is not counted. */
async function seconds(work: () => unknown, before?: () => unknown, runs = RUNS): Promise<number> {
  const times = [];
  for (let count = 0; count < runs; count++) {
    await before?.();
    const began = performance.now();
    await work();
    times.push((performance.now() - began) / 1000);
  }
  return median(times);
}

let stop = (): void => undefined;
async function open(...options: string[]): Promise<void> {
  const server = spawn('npm', ['run', '-s', 'flow', '--', ...options], { cwd: project, detached: true });
  stop = () => void process.kill(-Number(server.pid));
  const [said] = await once(server.stdout, 'data');
  await page.goto(/http\S+/.exec(String(said))?.[0] ?? '', { waitUntil: 'commit' });
}

async function close(): Promise<void> {
  await page.goto('about:blank');
  stop();
  stop = () => undefined;
}

const show = (hash: string): Promise<unknown> => page.evaluate(`location.hash = '${hash}'`);
const allPictured = (): Promise<unknown> =>
  page.waitForFunction(
    `[...document.querySelectorAll('[data-state-id]')].map((card) => Boolean(card.querySelector('image'))).join().match(/^true(,true)*$/)`,
  );

let edits = 0;
function save(file: string, old: RegExp, text: (count: number) => string): string {
  const [path, now] = [join(project, file), text(++edits)];
  writeFileSync(path, readFileSync(path, 'utf8').replace(old, now));
  return now;
}
const reword = (): string =>
  save('domain/loan/start.ts', /As your bank has it[^']*/, (count) => `As your bank has it, ${count}.`);
const recolour = (): string => save('lender.config.ts', /#0b4a3\w/, (count) => `#0b4a3${count.toString(16)}`);
const exported = (name: string) => (): Promise<unknown> =>
  Promise.all([page.waitForEvent('download'), page.getByRole('button', { name: `Export ${name}` }).click()]);

try {
  const build = await seconds(() => run('npm', 'run', 'build'));
  report('npm run build, in seconds', build, 1);
  const measure = async (
    label: string,
    limit: number | undefined,
    ...timed: Parameters<typeof seconds>
  ): Promise<void> => report(`${label} / build`, (await seconds(...timed)) / build, 2, limit);

  await measure('first view, all pictured', 2, () => open().then(allPictured), close);
  for (const name of ['SVG', 'PNG', 'Mermaid', 'XState']) await measure(`export ${name}`, 1, exported(name));
  await measure('a saved hint, storyboard', 1, () => {
    reword();
    return page.waitForEvent('load').then(allPictured);
  });
  await show('#/loan/start.form.editing');
  await measure('a saved hint, live screen', 1, () => screen.getByText(reword()).waitFor());
  await measure('a saved colour, live screen', 1, async () => {
    const blue = parseInt(recolour().slice(-2), 16);
    const isPainted = `[...document.querySelectorAll('*')].some((one) => getComputedStyle(one).backgroundColor.endsWith(' ${blue})'))`;
    await page.waitForFunction(
      `document.querySelector('iframe[title="The screen"]')?.contentWindow.eval(${JSON.stringify(isPainted)})`,
    );
  });
  await show('#/loan?view=wording');
  await measure('a saved hint, wording', 1, () => page.getByRole('link', { name: reword() }).waitFor());
  await measure(
    'reading all the wording',
    undefined,
    () => page.reload().then(exported('CSV')),
    undefined,
    1,
  );
  await measure('export CSV, once it is read', 1, exported('CSV'));
  await show('#/loan?view=screens');
  await measure('export every screen as PNG', 1, exported('PNG'), undefined, 1);
  await close();

  await open('--against', 'HEAD');
  await page.getByRole('heading', { name: /^(Screens|Nothing has changed)/ }).waitFor();
  await measure('a saved hint, changes', 1, () =>
    page.locator('ins', { hasText: reword().slice(-3, -1) }).waitFor(),
  );
  await close();

  await measure('paths --format csv', 1, () => run('npm', 'run', '-s', 'paths', '--', '--format', 'csv'));
  await measure('flow:build', undefined, () => run('npm', 'run', 'flow:build'), undefined, 1);
} finally {
  stop();
  await browser.close();
  await removeDir(project);
}
