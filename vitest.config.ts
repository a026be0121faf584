import { defineConfig } from 'vitest/config';
import { frozenLender } from './test/frozen/redirect.js';

/** These wait on commands and builds, so they are left to `npm run test:commands`. */
const COMMANDS =
  'test/{server/{commands,operating,process,rekey},flow/command,site/typed-routes,lender-config}.test.ts';
/** It keeps one core busy for minutes, so it is left to `npm run test:search`. */
const SEARCH = 'test/flow/search.test.ts';
/** So do these, and they are left to `npm run test:approved`. */
const WANDERING = 'test/paths/{visits*,server/lives}.test.ts';
/** These change no module and no config, so a worker loads the server once for all of them. */
const SHARING = 'test/{server,domain,flow,explorer}/**/!(conditional-step|other-states|upgrade).test.ts';
/** These need a server of PostgreSQL's own. */
const ON_POSTGRES = 'test/server/postgres/*.pg.ts';

/** With `--mode postgres`, the server's tests use a throwaway PostgreSQL in place of the embedded database. */
export default defineConfig(({ mode }) => {
  const withPostgres = (file: string) => (mode === 'postgres' ? [file] : []);
  return {
    test: {
      maxWorkers: 2,
      // Or a run that nobody has approved would pass.
      update: 'none',
      globalSetup: ['test/support/build-server.ts', ...withPostgres('test/server/postgres/cluster.ts')],
      projects: [
        { name: 'isolated', include: ['test/**/*.test.{ts,tsx}'], exclude: [SHARING, COMMANDS, WANDERING] },
        {
          name: 'sharing',
          include: [SHARING, ...withPostgres(ON_POSTGRES)],
          exclude: [COMMANDS, SEARCH],
          isolate: false,
        },
        { name: 'search', include: [SEARCH] },
        { name: 'wandering', include: [WANDERING] },
        { name: 'commands', include: [COMMANDS], testTimeout: 120_000 },
      ].map((project) => ({
        plugins: [frozenLender],
        test: {
          testTimeout: 60_000,
          ...project,
          maxWorkers: 2,
          setupFiles: ['tools/test-server/quick-start.js', 'test/support/restore.ts'],
          hookTimeout: 60_000,
        },
      })),
    },
  };
});
