import { createHash } from 'node:crypto';
import { createServer, createServerModuleRunner, type Plugin, type Rolldown } from 'vite';
import { lender } from '../lender.config.ts';
import type * as Prerender from '../src/prerender.tsx';
import { onBrandColour, toPng } from './pictures.ts';

/** Every class name is sent three times, in the page, the styles and a script. These are half the usual length. */
const css = {
  modules: {
    generateScopedName: (name: string, file: string): string =>
      `${name}_${createHash('sha1')
        .update(file.replace(/.*\/src\//, ''))
        .digest('base64url')
        .slice(0, 3)}`,
  },
};

/** Runs the site's code through Vite, which gives its CSS modules the same class names as in the bundle. */
async function withSite<Result>(
  root: string,
  work: (site: typeof Prerender) => Promise<Result>,
): Promise<Result> {
  const server = await createServer({
    root,
    configFile: false,
    css,
    oxc: { jsx: { development: false } },
    optimizeDeps: { noDiscovery: true },
    server: { middlewareMode: true, ws: false, watch: null },
  });
  try {
    const runner = createServerModuleRunner(server.environments.ssr, { hmr: false });
    return await work(await runner.import<typeof Prerender>('/src/prerender.tsx'));
  } finally {
    await server.close();
  }
}

/** The chunk of this module and all that it imports, but for the app's own. */
function scriptsOf(bundle: Rolldown.OutputBundle, module: string): string[] {
  const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
  const wanted = new Set(chunks.filter(({ moduleIds }) => moduleIds.some((id) => id.endsWith(module))));
  for (const { imports } of wanted)
    for (const chunk of chunks) if (imports.includes(chunk.fileName) && !chunk.isEntry) wanted.add(chunk);
  return [...wanted].map(({ fileName }) => `/${fileName}`);
}

function sitemapOf(pages: Prerender.Prerendered[]): string {
  const urls = [...new Set(pages.flatMap(({ url }) => url ?? []))].sort();
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">',
    ...urls.map((url) => `<url><loc>${url}</loc></url>`),
    '</urlset>\n',
  ].join('\n');
}

const ROBOTS = `User-agent: *\nDisallow: /api/\n\nSitemap: ${new URL('/sitemap.xml', lender.siteUrl).href}\n`;

/** Writes each public page, with its head's tags and the styles, so that one reply paints it. */
export function prerender(): Plugin {
  let root: string;
  return {
    name: 'prerender',
    apply: 'build',
    // One stylesheet, inlined: no page can arrive without its styles.
    config: () => ({ css, build: { cssCodeSplit: false } }),
    configResolved(config) {
      root = config.root;
    },
    generateBundle: {
      order: 'post',
      async handler(_options, bundle) {
        const emit = (name: string, source: string | Uint8Array): string =>
          `/${this.getFileName(this.emitFile({ type: 'asset', name, source }))}`;
        const write = (fileName: string, source: string): string =>
          this.emitFile({ type: 'asset', fileName, source });
        const pages = await withSite(root, async ({ renderMark, renderPages }) =>
          renderPages({
            // Its headers would weigh more than it does.
            favicon: `data:image/svg+xml,${renderMark(40).replaceAll('#', '%23').replaceAll('"', "'")}`,
            touchIcon: emit('touch-icon.png', await toPng(onBrandColour(renderMark, 180, 180))),
            preview: emit('preview.png', await toPng(onBrandColour(renderMark, 1200, 630))),
            loanScripts: scriptsOf(bundle, '/src/loan/flow.ts'),
            pageScripts: scriptsOf(bundle, '/src/site/pages.ts'),
          }),
        );

        const index = bundle['index.html'];
        const sheet = Object.values(bundle).find(({ fileName }) => fileName.endsWith('.css'));
        if (index?.type !== 'asset' || sheet?.type !== 'asset')
          this.error('The build has no page or no styles.');
        // Replacer functions, as a `$` in the lender's words would be read as a pattern.
        const frame = String(index.source).replace(
          /<link rel="stylesheet"[^>]*>/,
          () => `<style>${String(sheet.source).trim()}</style>`,
        );
        delete bundle[sheet.fileName];
        for (const page of pages) {
          const html = frame
            .replace(' data-path="/"', page.path ? ` data-path="${page.path}"` : '')
            .replace(/<!--(head|first|body)-->/g, (_, part: 'head' | 'first' | 'body') => page[part]);
          if (page.file === index.fileName) index.source = html;
          else write(page.file, html);
        }
        write('sitemap.xml', sitemapOf(pages));
        write('robots.txt', ROBOTS);
      },
    },
  };
}
