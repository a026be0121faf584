import { createServer, createServerModuleRunner, type Plugin } from 'vite';
import type * as Prerender from '../src/prerender.tsx';
import { onBrandColour, toPng } from './pictures.ts';

/** Runs the site's code through Vite, which gives its CSS modules the same class names as in the bundle. */
async function loadSite(root: string): Promise<{ site: typeof Prerender; body: string }> {
  const server = await createServer({
    root,
    configFile: false,
    oxc: { jsx: { development: false } },
    optimizeDeps: { noDiscovery: true },
    server: { middlewareMode: true, ws: false, watch: null },
  });
  try {
    const runner = createServerModuleRunner(server.environments.ssr, { hmr: false });
    const site = await runner.import<typeof Prerender>('/src/prerender.tsx');
    return { site, body: await site.renderBody() };
  } finally {
    await server.close();
  }
}

/** Writes the home page, the head's tags and the styles into index.html, so one reply paints it. */
export function prerender(): Plugin {
  let root: string;
  return {
    name: 'prerender',
    apply: 'build',
    // One stylesheet, inlined: no page can arrive without its styles.
    config: () => ({ build: { cssCodeSplit: false } }),
    configResolved(config) {
      root = config.root;
    },
    generateBundle: {
      order: 'post',
      async handler(_options, bundle) {
        const { site, body } = await loadSite(root);
        const emit = (name: string, source: string | Uint8Array): string =>
          `/${this.getFileName(this.emitFile({ type: 'asset', name, source }))}`;
        const head = site.renderHead({
          favicon: emit('favicon.svg', site.renderMark(40)),
          touchIcon: emit('touch-icon.png', await toPng(onBrandColour(site.renderMark, 180, 180))),
          preview: emit('preview.png', await toPng(onBrandColour(site.renderMark, 1200, 630))),
        });

        const page = bundle['index.html'];
        const sheet = Object.values(bundle).find(({ fileName }) => fileName.endsWith('.css'));
        if (page?.type !== 'asset' || sheet?.type !== 'asset')
          this.error('The build has no page or no styles.');
        // Replacer functions, as a `$` in the lender's words would be read as a pattern.
        page.source = String(page.source)
          .replace('<!--head-->', () => head)
          .replace(/<link rel="stylesheet"[^>]*>/, () => `<style>${String(sheet.source).trim()}</style>`)
          .replace('<!--body-->', () => body);
        delete bundle[sheet.fileName];
      },
    },
  };
}
