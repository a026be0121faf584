import { defineConfig } from 'vitest/config';
import { frozenLender } from '../frozen/redirect.js';

/** `npm run test:package`: apart from `npm test`, as it installs from the registry and builds twice. */
export default defineConfig({
  plugins: [frozenLender],
  test: { include: ['test/package/*.pack.ts'], testTimeout: 420_000, hookTimeout: 60_000 },
});
