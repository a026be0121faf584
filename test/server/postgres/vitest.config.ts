import { defineConfig } from 'vitest/config';
import { frozenLender } from '../../frozen/redirect.js';

/** These never reach PostgreSQL. */
const EMBEDDED_ONLY = 'test/server/{embedded,environment,process,settings,site}.test.ts';
/** These change a module or the config, so each loads the server afresh. */
const ISOLATED = 'test/server/{conditional-step,other-states,upgrade}.test.ts';

/** `npm run test:postgres`: the API tests again, and the `.pg.ts` ones, on a throwaway PostgreSQL. */
export default defineConfig({
  test: {
    maxWorkers: 2,
    globalSetup: ['test/support/build-server.ts', 'test/server/postgres/cluster.ts'],
    projects: [
      { name: 'isolated', include: [ISOLATED] },
      {
        name: 'sharing',
        include: ['test/server/**/*.{test,pg}.ts'],
        exclude: [EMBEDDED_ONLY, ISOLATED],
        isolate: false,
      },
    ].map((project) => ({
      plugins: [frozenLender],
      test: {
        ...project,
        maxWorkers: 2,
        setupFiles: ['test/support/restore.ts'],
        testTimeout: 60_000,
        hookTimeout: 60_000,
      },
    })),
  },
});
