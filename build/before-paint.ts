import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'vite';
import { oldBrowsers } from './browsers.ts';

const entry = fileURLToPath(new URL('../src/before-paint.ts', import.meta.url));

/** Inlines src/before-paint.ts as a blocking script. */
export function beforePaint(): Plugin {
  return {
    name: 'before-paint',
    async transformIndexHtml(html) {
      const built = await build({
        configFile: false,
        logLevel: 'silent',
        plugins: [oldBrowsers()],
        build: { write: false, lib: { entry, formats: ['iife'], name: 'beforePaint' } },
      });
      const [result] = [built].flat();
      if (!result || !('output' in result)) throw new Error(`${entry} gave no script.`);
      return html.replace('<!--before-paint-->', () => `<script>${result.output[0].code.trim()}</script>`);
    },
  };
}
