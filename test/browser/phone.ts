/** A phone in a hand. Playwright's own `click` and `fill` scroll by themselves and type in no time. */
import { expect, type CDPSession, type Locator, type Page } from '@playwright/test';

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

export const isInView = (locator: Locator) => expect(locator).toBeInViewport({ ratio: 1 });

async function centreOf(locator: Locator) {
  const { x, y, width, height } = (await locator.boundingBox())!;
  return { x: x + width / 2, y: y + height / 2 };
}

/** Taps where the thing is now, whether or not it is enabled or stays there. */
export async function tapAt(locator: Locator) {
  const { x, y } = await centreOf(locator);
  await locator.page().touchscreen.tap(x, y);
}

/** A finger lands a little left of the middle, moves, and lifts. */
export async function swipe(locator: Locator, by: { x: number; y: number }) {
  const from = await centreOf(locator);
  const device = await deviceOf(locator.page());
  for (let tenths = 0; tenths <= 10; tenths++) {
    await device.send('Input.dispatchTouchEvent', {
      type: tenths === 0 ? 'touchStart' : 'touchMove',
      touchPoints: [{ x: from.x - 20 + (by.x * tenths) / 10, y: from.y + (by.y * tenths) / 10 }],
    });
  }
  await device.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

const devices = new WeakMap<Page, CDPSession>();

async function deviceOf(page: Page) {
  if (!devices.has(page)) devices.set(page, await page.context().newCDPSession(page));
  return devices.get(page)!;
}

const SHIFT = 8;

/** All at once, which is many times quicker than Playwright's keyboard. A count below 0 goes backwards. */
export async function pressTab(page: Page, times: number) {
  const device = await deviceOf(page);
  const tab = {
    type: 'rawKeyDown',
    key: 'Tab',
    windowsVirtualKeyCode: 9,
    modifiers: times < 0 ? SHIFT : 0,
  } as const;
  await Promise.all(
    Array.from({ length: Math.abs(times) }, () => device.send('Input.dispatchKeyEvent', tab)),
  );
}

/** As in the browser's settings, so that media queries follow it too. */
export async function setFontSize(page: Page, percent: number) {
  const device = await deviceOf(page);
  await device.send('Page.setFontSizes', { fontSizes: { standard: 0.16 * percent } });
}

/** Types a word as Android keyboards do: it grows as one composition, which is then committed. */
export async function compose(box: Locator, word: string, between?: () => Promise<unknown>) {
  const devtools = await deviceOf(box.page());
  await box.focus();
  for (let end = 1; end <= word.length; end++) {
    await devtools.send('Input.imeSetComposition', {
      text: word.slice(0, end),
      selectionStart: end,
      selectionEnd: end,
    });
    await box.page().evaluate(() => new Promise(requestAnimationFrame));
  }
  await between?.();
  await devtools.send('Input.insertText', { text: word });
}
