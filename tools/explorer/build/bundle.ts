/** Bundles one of a project's pages as a classic script, since browsers refuse modules from a file on disk. */
import { createHash } from 'node:crypto';
import { join, relative } from 'node:path';
import { build, normalizePath, runnerImport, type Plugin } from 'vite';

export const ENTRIES = { explorer: 'tools/explorer/main.tsx', screens: 'tools/explorer/screen/main.tsx' };

export interface Bundle {
  script: string;
  css: string;
  /** The files that it is made of. */
  sources: Set<string>;
}

/** The project may be an older commit. */
export async function bundle(project: string, entry: keyof typeof ENTRIES): Promise<Bundle> {
  // Read anew each time, so that a saved colour is the one that shows.
  const colours = await runnerImport<{ lenderConfig: () => Plugin }>(
    join(project, 'build/lender-config.ts'),
    {
      root: project,
    },
  );
  const built = await build({
    configFile: false,
    root: project,
    logLevel: 'silent',
    plugins: [colours.module.lenderConfig()],
    define: { 'process.env.NODE_ENV': '"production"' },
    oxc: { jsx: { development: false } },
    // Names that stay the same when a sheet is edited, so that two versions can be compared.
    css: {
      modules: {
        generateScopedName: (name, file) =>
          `${name}_${createHash('sha1').update(relative(project, file)).digest('hex').slice(0, 4)}`,
      },
    },
    build: {
      write: false,
      minify: false,
      cssCodeSplit: false,
      modulePreload: false,
      rolldownOptions: {
        input: join(project, ENTRIES[entry]),
        transform: { define: { 'import.meta': '{}' } },
        output: { format: 'iife' },
      },
    },
  });
  const files = [built].flat().flatMap((result) => ('output' in result ? result.output : []));
  const [chunk] = files.filter((file) => file.type === 'chunk');
  return {
    script: chunk?.code ?? '',
    css: files.flatMap((file) => (file.type === 'asset' ? String(file.source) : [])).join(''),
    sources: new Set([...(chunk?.moduleIds ?? []), ...colours.dependencies].map(normalizePath)),
  };
}
