import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { accepts } from 'hono/accepts';
import { etag, RETAINED_304_HEADERS } from 'hono/etag';
import type { Settings } from '../settings.ts';
import type { Http, HttpEnv } from './handler.ts';
import { pagePolicy } from './headers.ts';

interface Page {
  changedAt: number;
  policy: string;
  bodies: Record<'br' | 'gzip' | 'identity', Uint8Array<ArrayBuffer>>;
}

function loadPage(path: string, changedAt: number, settings: Settings): Page {
  const html = readFileSync(path, 'utf8').replace(/(<html[^>]* data-mode=")sandbox/, `$1${settings.MODE}`);
  const elsewhere = [settings.VITE_API_ROOT, settings.VITE_BANKS_URL].filter((address) =>
    URL.canParse(address),
  );
  const policy = pagePolicy(
    html,
    elsewhere.map((address) => new URL(address).origin),
  );
  const bodies = { br: brotliCompressSync(html), gzip: gzipSync(html), identity: Buffer.from(html) };
  return { changedAt, policy, bodies };
}

/** Compressed ahead of time, as Hono's `compress` has no Brotli. */
function sendPage(http: Http, { policy, bodies }: Page): Response {
  const encoding = (['br', 'gzip'] as const).find((name) =>
    accepts(http, { header: 'Accept-Encoding', supports: [name], default: '' }),
  );
  return http.body(bodies[encoding ?? 'identity'], 200, {
    'Content-Type': 'text/html; charset=utf-8',
    'Content-Security-Policy': policy,
    'Cache-Control': 'no-cache',
    Vary: 'Accept-Encoding',
    ...(encoding && { 'Content-Encoding': encoding }),
  });
}

/** The built site. Its addresses are all after the `#`, so any other unknown path is a real 404. */
export function siteRoutes(settings: Settings): Hono<HttpEnv> {
  const path = join(settings.SITE_DIR, 'index.html');
  let page: Page | undefined;
  // A browser replaces its stored policy with that of a 304.
  const retainedHeaders = [...RETAINED_304_HEADERS, 'content-security-policy'];
  const revalidate = etag({ weak: true, retainedHeaders });

  const site = new Hono<HttpEnv>().on('GET', ['/', '/index.html'], revalidate, (http) => {
    const changedAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs;
    if (changedAt === undefined) return http.text('The site is not built. Run: npm run build', 503);
    if (page?.changedAt !== changedAt) page = loadPage(path, changedAt, settings);
    return sendPage(http, page);
  });
  if (!existsSync(settings.SITE_DIR)) return site;

  return site.get(
    '*',
    serveStatic({
      root: settings.SITE_DIR,
      precompressed: true,
      onFound(_, http) {
        const isHashed = http.req.path.startsWith('/assets/');
        http.header(
          'Cache-Control',
          isHashed ? 'public, max-age=31536000, immutable' : 'public, max-age=3600',
        );
        http.header('Vary', 'Accept-Encoding');
      },
    }),
  );
}
