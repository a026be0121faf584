import { defineConfig } from 'vitest/config';
import { frozenLender } from './test/frozen/redirect.js';

export default defineConfig({
  plugins: [frozenLender],
  test: {
    maxWorkers: 2,
    include: ['test/**/*.test.{ts,tsx}'],
    globalSetup: 'test/support/build-server.ts',
    setupFiles: 'test/support/quick-start.js',
    testTimeout: 30_000,
    hookTimeout: 60_000,
  },
});
