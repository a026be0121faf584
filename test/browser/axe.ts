import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';

const SOURCE = readFileSync(new URL(import.meta.resolve('axe-core/axe.min.js')), 'utf8');

/** What axe finds on the page, apart from `skipped`. */
export async function axeFaults(page: Page, skipped?: string): Promise<string[]> {
  // Loading axe takes longer than running it.
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(SOURCE);
  return page.evaluate(
    async (exclude) => {
      // The page's clock may be stopped, and axe waits on timers of no length, so those alone are let through.
      const stopped = window.setTimeout;
      window.setTimeout = (run, ms) => (ms ? stopped(run, ms) : scheduler.postTask(run));
      const { violations } = await window.axe.run(
        { exclude },
        { resultTypes: ['violations'], preload: false, selectors: false, iframes: false },
      );
      window.setTimeout = stopped;
      return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    },
    skipped ? [skipped] : [],
  );
}
