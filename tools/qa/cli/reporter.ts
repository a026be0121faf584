/** What Playwright's own reporters do not say: how many outcomes were real, and one page that can be mailed. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Reporter, TestCase, TestResult } from '@playwright/test/reporter';
import { html as markup } from 'hono/html';
import { realShare } from './real-share.ts';

const noted = ({ annotations }: TestResult, type: string) =>
  annotations.find((one) => one.type === type)?.description;

function failure([{ title }, result]: [TestCase, TestResult]) {
  const picture = result.attachments.find(({ name }) => name === 'screenshot')?.path;
  const reasons = result.errors.map(({ message = '' }) =>
    stripVTControlCharacters(message).replace(/\n+Replay: .*/, ''),
  );
  return markup`<article><h2>${title}</h2>
${picture && markup`<img alt="The window when it failed" src="data:image/png;base64,${readFileSync(picture, 'base64')}">`}
<div>${reasons.map((reason) => markup`<pre>${reason}</pre>`)}<h3>Replay</h3><pre class="replay">${noted(result, 'replay')}</pre></div></article>`;
}

export default class PathsReporter implements Reporter {
  readonly #ended = new Map<TestCase, TestResult>();

  printsToStdio = (): boolean => false;

  onTestEnd(test: TestCase, result: TestResult): void {
    this.#ended.set(test, result);
  }

  async onEnd(): Promise<void> {
    const share = realShare(
      [...this.#ended.values()].flatMap((one) => JSON.parse(noted(one, 'outcomes') ?? '[]')),
    );
    for (const line of share) console.log(line);
    const { PATHS_REPORT: folder } = process.env;
    if (!folder) return;
    const failed = [...this.#ended].filter(([test]) => !test.ok());
    const passed = [...this.#ended].filter(([, { status }]) => status === 'passed');
    const page = markup`<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Path tests: ${failed.length} failed, ${passed.length} passed</title>
<style>
body { max-width: 70rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 system-ui; }
article { display: flex; flex-wrap: wrap; align-items: start; gap: 0 1.5rem; border-top: 3px solid #b3261e; }
article h2 { width: 100%; font-size: 1.125rem; }
article div { flex: 1 1 20rem; min-width: 0; }
img { width: 18rem; border: 1px solid #999; }
pre { padding: 0.75rem; background: #f4f1ea; white-space: pre-wrap; overflow-wrap: anywhere; }
.replay { user-select: all; }
</style>
<h1>${failed.length} failed, ${passed.length} passed</h1>
${share.map((line) => markup`<p>${line}</p>`)}
${failed.map(failure)}
<h2>Passed</h2><ul>${passed.map(([{ title }]) => markup`<li>${title}</li>`)}</ul></html>`;
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'index.html'), String(await page));
    console.log(`Wrote ${join(folder, 'index.html')} and junit.xml beside it.`);
  }
}
