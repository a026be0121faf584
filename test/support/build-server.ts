/** Bundles the server once for a run. Tests start it dozens of times, and from the source each start takes seconds. */
import { mkdir, mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'vite';
import { frozenLender } from '../frozen/redirect.js';
import { emptyDataDir, removeDir, ROOT } from '../../tools/test-server/data-dir.ts';

export default async function buildServer() {
  // Inside the package, where the bundle finds its dependencies and migrations.
  await mkdir(join(ROOT, 'dist'), { recursive: true });
  const outDir = await mkdtemp(join(ROOT, 'dist/test-server-'));
  await build({
    configFile: 'vite.server.config.ts',
    logLevel: 'warn',
    plugins: [frozenLender],
    build: { outDir },
    // Node takes longer to find its hundreds of modules than to start all the rest.
    ssr: { noExternal: ['drizzle-orm'] },
  });
  // Made here, since the embedded database cannot start in jsdom.
  await emptyDataDir();
  process.env.TEST_SERVER = join(outDir, 'cli.js');
  return () => removeDir(outDir);
}
