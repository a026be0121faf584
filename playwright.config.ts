import './test/frozen/register.js';
import { join } from 'node:path';
import { defineConfig } from '@playwright/test';
import { chromiumOptions } from './tools/chromium.ts';

const { PATHS_REPORT } = process.env;

/** `npm run paths` starts these. */
const GENERATED = /\/(paths|fields)\.spec\.ts$/;
const ENGINES = /engines\.spec\.ts$/;

export default defineConfig({
  testDir: 'test/browser',
  globalSetup: ['./tools/test-server/build-site.ts', './test/support/build-server.ts'],
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  timeout: 90_000,
  expect: { timeout: 10_000 },
  projects: [
    { name: 'browser', grepInvert: /@chaos/, testIgnore: [GENERATED, ENGINES] },
    { name: 'engines', testMatch: ENGINES },
    { name: 'paths', testMatch: GENERATED },
    { name: 'chaos', grep: /@chaos/ },
  ],
  reporter: [
    ['list'],
    ['./tools/qa/cli/reporter.ts'],
    ...(PATHS_REPORT
      ? [['junit', { outputFile: join(PATHS_REPORT, 'junit.xml'), stripANSIControlSequences: true }] as const]
      : []),
  ],
  use: {
    launchOptions: chromiumOptions(),
    viewport: { width: 360, height: 740 },
    reducedMotion: 'reduce',
    screenshot: 'only-on-failure',
  },
});
