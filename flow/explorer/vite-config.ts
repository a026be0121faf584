import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { runnerImport, type InlineConfig, type Plugin } from 'vite';
import { lenderConfig } from '../../build/lender-config.ts';
import type { buildAtlas } from './atlas/atlas.ts';
import type { Earlier } from './atlas/earlier-charts.ts';

const EXPLORER = fileURLToPath(new URL('.', import.meta.url));
export const REPOSITORY = join(EXPLORER, '../..');
const ATLAS = 'virtual:atlas';

/** Lays the charts out in Node, and again whenever a chart or its samples are saved. */
function atlas(earlier: Earlier | null): Plugin {
  return {
    name: 'flow-atlas',
    resolveId: (id) => (id === ATLAS ? `\0${ATLAS}` : null),
    async load(id) {
      if (id !== `\0${ATLAS}`) return null;
      const { module, dependencies } = await runnerImport<{ buildAtlas: typeof buildAtlas }>(
        join(EXPLORER, 'atlas/atlas.ts'),
      );
      for (const file of dependencies) this.addWatchFile(file);
      return `export default JSON.parse(${JSON.stringify(JSON.stringify(await module.buildAtlas(earlier)))});`;
    },
  };
}

/** Browsers refuse modules from a file on disk, and a designer may well open the folder that way. */
const classicScript: Plugin = {
  name: 'classic-script',
  apply: 'build',
  transformIndexHtml: {
    order: 'post',
    handler: (html) => html.replace('type="module"', 'defer').replaceAll(' crossorigin', ''),
  },
};

export function explorerConfig(earlier: Earlier | null): InlineConfig {
  return {
    configFile: false,
    root: EXPLORER,
    base: './',
    cacheDir: join(REPOSITORY, 'node_modules/.vite-flow'),
    logLevel: 'warn',
    plugins: [lenderConfig(), react(), atlas(earlier), classicScript],
    build: {
      cssCodeSplit: false,
      modulePreload: false,
      reportCompressedSize: false,
      chunkSizeWarningLimit: 2000,
      rolldownOptions: {
        transform: { define: { 'import.meta': '{}' } },
        checks: { pluginTimings: false },
        output: { format: 'iife', entryFileNames: 'explorer-[hash].js' },
      },
    },
  };
}
