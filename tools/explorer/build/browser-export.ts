/** Presses an export button in the explorer, for what only a browser can draw. */
import { readFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { chromiumOptions } from '../../chromium.ts';
import { Site, typeOf } from './site.ts';

/** Nothing listens there: the browser is given each file directly. */
const HOST = 'http://127.0.0.1:4400/';

export async function exportedBy(button: string, addresses: string[]): Promise<Buffer[]> {
  const { files } = new Site(undefined, null);
  const browser = await chromium.launch(chromiumOptions());
  try {
    const page = await browser.newPage();
    await page.route(`${HOST}*`, async (route) => {
      const name = route.request().url().slice(HOST.length);
      await route.fulfill({ body: (await files[name]?.()) ?? '', contentType: typeOf(name) });
    });
    const exported = [];
    for (const address of addresses) {
      await page.goto(`${HOST}index.html${address}`);
      const download = page.waitForEvent('download', { timeout: 300_000 });
      await page.getByRole('button', { name: button }).click();
      exported.push(readFileSync(await (await download).path()));
    }
    return exported;
  } finally {
    await browser.close();
  }
}
