// @vitest-environment jsdom
import '../support/dom.ts';
import { test } from 'vitest';
import { SCRIPTS } from './scripts.ts';
import { inJsdom } from './support/jsdom-stage.tsx';
import { walkAtRandom } from './support/random.ts';

const { PATHS_SEED = '1', PATHS_WALKS = '2', PATHS_FLOWS } = process.env;

for (const script of SCRIPTS.filter(({ flow }) => PATHS_FLOWS?.split(',').includes(flow.id) ?? true)) {
  test(
    `The ${script.flow.id} flow follows its chart on random walks, with reloads, Back and Forward`,
    { timeout: 0 },
    () => walkAtRandom(script, inJsdom, { seed: Number(PATHS_SEED), walks: Number(PATHS_WALKS) }),
  );
}
