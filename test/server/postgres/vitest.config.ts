import { defineConfig } from 'vitest/config';
import { frozenLender } from '../../frozen/redirect.js';

/** `npm run test:postgres`: the API tests again, and the `.pg.ts` ones, on a throwaway PostgreSQL. */
export default defineConfig({
  plugins: [frozenLender],
  test: {
    maxWorkers: 2,
    include: ['test/server/**/*.{test,pg}.ts'],
    exclude: ['test/server/{process,settings,site}.test.ts'],
    globalSetup: ['test/support/build-server.ts', 'test/server/postgres/cluster.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
