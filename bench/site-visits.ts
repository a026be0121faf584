import type { Browser } from '@playwright/test';
import { Applicant } from '../test/browser/applicant.ts';
import { kilobytes, layoutShift, openPhone, timeOf, type Network } from './site-phone.ts';

export interface HomeVisit {
  paintMs: number;
  interactiveMs: number;
  layoutShift: number;
  ownKb: number;
  withPreloadsKb: number;
}

export interface Journey {
  totalKb: number;
  /** Scripts first asked for after the visitor left the home page. */
  lateScripts: string[];
  otherOrigins: number;
}

const FIRST_PAINT = 'first-contentful-paint';
/** Long enough for the preloads to finish, and less than anyone takes to read the page. */
const READING_MS = 3000;

export async function firstPaint(browser: Browser, url: string): Promise<number> {
  const { page } = await openPhone(browser, url);
  await page.goto('/');
  const paintMs = await timeOf(page, FIRST_PAINT);
  await page.close();
  return paintMs;
}

/** When the first box of the start form is on the screen. */
export async function formShows(
  browser: Browser,
  url: string,
  link: string,
  network: Network,
): Promise<number> {
  const { page } = await openPhone(browser, url, network);
  // A task that is set in a frame runs once that frame is painted.
  await page.addInitScript(`(function look() {
    if (document.querySelector('[name=firstname]')?.offsetParent) setTimeout(() => performance.mark('form'));
    else requestAnimationFrame(look);
  })()`);
  await page.goto(link, { waitUntil: 'commit' });
  const ms = Math.max(await timeOf(page, 'form'), await timeOf(page, FIRST_PAINT));
  await page.close();
  return ms;
}

export async function visitHome(browser: Browser, url: string): Promise<HomeVisit> {
  const { page, transfers } = await openPhone(browser, url);
  await page.goto('/');
  const interactiveMs = await timeOf(page, 'interactive');
  const preloadAt = (await timeOf(page, 'preload')) + (await page.evaluate(() => performance.timeOrigin));
  await page.waitForTimeout(READING_MS);
  const visit = {
    paintMs: await timeOf(page, FIRST_PAINT),
    interactiveMs,
    layoutShift: await layoutShift(page),
    ownKb: kilobytes(transfers.filter(({ startedAt }) => startedAt < preloadAt)),
    withPreloadsKb: kilobytes(transfers),
  };
  await page.close();
  return visit;
}

export async function applyFromHome(browser: Browser, url: string): Promise<Journey> {
  const { page, transfers } = await openPhone(browser, url);
  await page.goto('/');
  await timeOf(page, 'preload');
  await page.waitForTimeout(READING_MS);
  const whileReading = transfers.length;

  await page.getByRole('link', { name: 'APPLY NOW' }).click();
  await new Applicant(page).continueTo('submitted');
  await page.close();

  const late = transfers.slice(whileReading).filter(({ type }) => type === 'Script');
  return {
    totalKb: kilobytes(transfers),
    lateScripts: late.map((script) => script.url.replace(/^.*\/|-[\w-]{8}\.js$/g, '')),
    otherOrigins: transfers.filter((transfer) => !transfer.url.startsWith(`${url}/`)).length,
  };
}
