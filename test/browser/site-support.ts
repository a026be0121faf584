import type { Page } from '@playwright/test';

export const heading = (page: Page) => page.getByRole('heading', { level: 1 });

/** Resolves once the app has taken over from the prerendered page. */
export const appStarted = (page: Page) => page.locator('#prerendered').waitFor({ state: 'detached' });

export async function openApp(page: Page, address = '/') {
  await page.goto(address);
  await appStarted(page);
}
