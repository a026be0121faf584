import type { Page, Request as PageRequest } from '@playwright/test';
import { Network } from './network.ts';
import { installProbe, readPage } from './probe.ts';
import { splitLabel, type Harness } from './harness.ts';

async function scriptNetwork(page: Page) {
  const network = new Network();
  const stops = new Map<PageRequest, AbortController>();
  page.on('requestfailed', (request) => stops.get(request)?.abort());
  await page.route('**/api/**', async (route, request) => {
    const stop = new AbortController();
    stops.set(request, stop);
    const body = request.postDataBuffer();
    const sent = new Request(request.url(), {
      method: request.method(),
      headers: request.headers(),
      body: body && new Uint8Array(body),
    });
    const reply = await network.receive(sent, stop.signal);
    await (reply
      ? route.fulfill({ status: reply.status, json: reply.body })
      : route.abort('internetdisconnected'));
  });
  return network;
}

/** The built site in Chromium, with its clock stopped and its API calls intercepted. */
export async function browserHarness(page: Page): Promise<Harness> {
  const errors: string[] = [];
  page.on('pageerror', ({ message }) => errors.push(message));
  await page.addInitScript(installProbe);
  await page.clock.pauseAt(Date.now());
  const network = await scriptNetwork(page);

  /** An open dialog is all that a person can reach. */
  const surface = page.locator('dialog, [data-state]:not(:has(dialog))');
  function control(label: string) {
    const { group, name } = splitLabel(label);
    const area = group ? surface.getByRole('group', { name: group, exact: true }) : surface;
    return area.getByLabel(name, { exact: true });
  }

  return {
    network,
    errors,
    visit: (address) => page.goto(`/#${address}`),
    reload: () => page.reload(),
    canGo: (direction) =>
      page.evaluate(direction === 'back' ? 'navigation.canGoBack' : 'navigation.canGoForward'),
    go: (direction) =>
      page.evaluate((way) => {
        probe.landedAt = null;
        history[way]();
      }, direction),
    press: (name) => surface.getByRole('button', { name, exact: true }).click(),
    type: (label, text) => control(label).fill(text),
    pressEnter: (label) => control(label).press('Enter'),
    choose: (label, option) => control(label).selectOption({ label: option }),
    toggle: (label) => control(label).click(),
    pick: async (label, file) =>
      control(label).setInputFiles({
        name: file.name,
        mimeType: file.type,
        buffer: Buffer.from(await file.arrayBuffer()),
      }),
    finishReading: () => page.evaluate(() => finishReading()),
    wait: (ms) => page.clock.runFor(ms),
    read: () => page.evaluate(readPage),
  };
}
