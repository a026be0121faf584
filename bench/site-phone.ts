import type { Browser, Page } from '@playwright/test';

export interface Transfer {
  url: string;
  type: string;
  /** Milliseconds since the epoch. */
  startedAt: number;
  /** As received: compressed, with headers. */
  bytes: number;
}

export interface Phone {
  page: Page;
  transfers: Transfer[];
}

const bytesPerSecond = (kilobits: number): number => (kilobits * 1000) / 8;

export const USUAL = { name: '1.6 Mbit/s', down: 1600, up: 750, latency: 150 };
export const POOR = { name: '400 kbit/s', down: 400, up: 400, latency: 400 };
export type Network = typeof USUAL;

/** A 360 px phone with an empty cache, and a quarter of this machine's speed. */
export async function openPhone(
  browser: Browser,
  baseURL: string,
  { down, up, latency } = USUAL,
): Promise<Phone> {
  const page = await browser.newPage({ baseURL, viewport: { width: 360, height: 740 }, hasTouch: true });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Network.enable');
  await devtools.send('Network.emulateNetworkConditions', {
    offline: false,
    latency,
    downloadThroughput: bytesPerSecond(down),
    uploadThroughput: bytesPerSecond(up),
  });
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: 4 });

  const transfers: Transfer[] = [];
  const byId = new Map<string, Transfer>();
  devtools.on('Network.requestWillBeSent', ({ requestId, request: { url }, type = '', wallTime }) => {
    if (!url.startsWith('http')) return;
    const transfer = { url, type, startedAt: wallTime * 1000, bytes: 0 };
    byId.set(requestId, transfer);
    transfers.push(transfer);
  });
  devtools.on('Network.loadingFinished', ({ requestId, encodedDataLength }) => {
    const transfer = byId.get(requestId);
    if (transfer) transfer.bytes = encodedDataLength;
  });
  return { page, transfers };
}

export function kilobytes(transfers: Transfer[]): number {
  return transfers.reduce((sum, { bytes }) => sum + bytes, 0) / 1000;
}

/** Waits for a paint or a mark, and gives its time since the navigation began. */
export function timeOf(page: Page, name: string): Promise<number> {
  return page.evaluate(async (wanted) => {
    for (;;) {
      const [entry] = performance.getEntriesByName(wanted);
      if (entry) return entry.startTime;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }, name);
}

/** Every shift since the navigation began, added up: never less than Cumulative Layout Shift. */
export function layoutShift(page: Page): Promise<number> {
  return page.evaluate(() => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: 'layout-shift', buffered: true });
    return observer.takeRecords().reduce((sum, entry) => sum + Number(entry.toJSON().value), 0);
  });
}
