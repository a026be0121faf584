import './test/frozen/register.js';
import { defineConfig } from '@playwright/test';
import { chromiumOptions } from './scripts/chromium.ts';

export default defineConfig({
  testDir: 'test/browser',
  globalSetup: './test/browser/build-site.ts',
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  timeout: 90_000,
  expect: { timeout: 10_000 },
  projects: [
    { name: 'browser', grepInvert: /@chaos/ },
    { name: 'chaos', grep: /@chaos/ },
  ],
  reporter: 'list',
  use: {
    launchOptions: chromiumOptions(),
    viewport: { width: 360, height: 740 },
    screenshot: 'only-on-failure',
  },
});
