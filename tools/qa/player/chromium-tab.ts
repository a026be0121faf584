import { setTimeout as pause } from 'node:timers/promises';
import type { Locator, Page, Request as PageRequest } from '@playwright/test';
import { must } from '../../must.ts';
import { Network, textOf } from './network.ts';
import { happen, installProbe, looseText, readPage, type View } from './probe.ts';
import { splitLabel, type BrowserTab } from './tab.ts';

async function scriptNetwork(page: Page) {
  const network = new Network();
  const stops = new Map<PageRequest, AbortController>();
  page.on('requestfailed', (request) => stops.get(request)?.abort());
  await page.route('**/', (route, request) =>
    request.method() === 'HEAD' ? route.abort() : route.fallback(),
  );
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
      ? route.fulfill({ status: reply.status, body: textOf(reply) })
      : route.abort('internetdisconnected'));
  });
  return network;
}

/** As JSON, since Playwright's own way of handing over an object is slow. */
const READ_ALL = `JSON.stringify([(${String(readPage)})(), (${String(looseText)})()])`;
const DOUBLE_TAP_MS = 400;
const WIDE = { width: 1280, height: 800 };

/** The built site in Chromium, with its clock stopped and its API calls intercepted. A phone is worked by touch, and anything else by keyboard. */
export async function chromiumTab(page: Page, { isPhone = true } = {}): Promise<BrowserTab> {
  let tappedAt = 0;
  async function press(target: Locator, key = 'Enter') {
    if (!isPhone) return target.press(key);
    // Two taps this close are a double tap, whose second half the wizard ignores.
    await pause(Math.max(0, tappedAt + DOUBLE_TAP_MS - performance.now()));
    await target.tap();
    tappedAt = performance.now();
    return undefined;
  }
  const errors: string[] = [];
  page.on('pageerror', ({ message }) => errors.push(message));
  await page.addInitScript(installProbe);
  await page.clock.pauseAt(Date.now());
  const network = await scriptNetwork(page);

  /** An open dialog is all that a person can reach. Playwright is slow with CSS's `:has`. */
  const surface = page.locator('//dialog | //*[@data-state][not(.//dialog)]');
  function control(label: string) {
    const { group, name } = splitLabel(label);
    const area = group ? surface.getByRole('group', { name: group, exact: true }) : surface;
    return area.getByLabel(name, { exact: true });
  }

  return {
    network,
    errors,
    visit: (address) => page.goto(`/#${address}`),
    async enter(links, address) {
      await page.goto(`/${address.replace(/^[^?]*/, '')}`);
      await page.locator('#splash').waitFor({ state: 'detached' });
      for (const [name, which = 'first'] of links) {
        const heading = must(await page.locator('h1').textContent());
        await press(page.getByRole('link', { name, exact: true })[which]());
        await page.locator('h1').filter({ hasNotText: heading }).waitFor();
      }
    },
    leave: () => page.goto('about:blank'),
    reload: () => page.reload(),
    canGo: (direction) =>
      page.evaluate(direction === 'back' ? 'navigation.canGoBack' : 'navigation.canGoForward'),
    go: (direction) =>
      page.evaluate((way) => {
        probe.landedAt = null;
        history[way]();
      }, direction),
    async press(name) {
      const button = surface.getByRole('button', { name, exact: true, includeHidden: true });
      if (await button.isVisible()) return press(button);
      // The side navigation is there only in a wide window.
      const phone = must(page.viewportSize());
      await page.setViewportSize(WIDE);
      await press(button);
      return page.setViewportSize(phone);
    },
    follow: (name) => press(page.getByRole('link', { name, exact: true }).first()),
    async slide(label, value) {
      await control(label).fill(String(value));
      await control(label).dispatchEvent('mouseup');
    },
    type: (label, text) => control(label).fill(text),
    pressEnter: (label) => control(label).press('Enter'),
    pressEscape: () => page.keyboard.press('Escape'),
    choose: (label, option) => control(label).selectOption({ label: option }, { force: true }),
    toggle: (label) => press(control(label), 'Space'),
    async pick(label, ...files) {
      await control(label).focus();
      const given = files.map(async (file) => ({
        name: file.name,
        mimeType: file.type,
        buffer: Buffer.from(await file.arrayBuffer()),
      }));
      await control(label).setInputFiles(await Promise.all(given));
    },
    happen: (what) => page.evaluate(happen, what),
    finishReading: () => page.evaluate(() => finishReading()),
    wait: (ms) => page.clock.runFor(ms),
    async read() {
      const [view, loose]: [View, string[]] = JSON.parse(await page.evaluate(READ_ALL));
      errors.push(...loose.map((text) => `A translator would break "${text}". See src/translatable-jsx.ts`));
      return view;
    },
  };
}
