import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'vite';

const entry = fileURLToPath(new URL('../src/before-paint.ts', import.meta.url));

/** Inlines src/before-paint.ts as a blocking script. */
export function beforePaint(): Plugin {
  return {
    name: 'before-paint',
    async transformIndexHtml() {
      const built = await build({
        configFile: false,
        logLevel: 'silent',
        build: { write: false, lib: { entry, formats: ['iife'], name: 'beforePaint' } },
      });
      const [result] = [built].flat();
      if (!result || !('output' in result)) throw new Error(`${entry} gave no script.`);
      return [{ tag: 'script', injectTo: 'head', children: result.output[0].code.trim() }];
    },
  };
}
