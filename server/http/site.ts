import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import type { Settings } from '../settings.ts';
import type { Http, HttpEnv } from './call.ts';
import { pagePolicy } from './headers.ts';

interface Page {
  changedAt: number;
  etag: string;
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
  const digest = createHash('sha256').update(html).update(policy).digest('base64url');
  const bodies = { br: brotliCompressSync(html), gzip: gzipSync(html), identity: Buffer.from(html) };
  return { changedAt, etag: `W/"${digest.slice(0, 22)}"`, policy, bodies };
}

function sendPage(http: Http, { etag, policy, bodies }: Page): Response {
  const headers = {
    'Content-Type': 'text/html; charset=utf-8',
    'Content-Security-Policy': policy,
    'Cache-Control': 'no-cache',
    ETag: etag,
    Vary: 'Accept-Encoding',
  };
  if (http.req.header('if-none-match')?.includes(etag)) return http.body(null, 304, headers);
  const accepted = (http.req.header('accept-encoding') ?? '').match(/\b(br|gzip)\b(?!;\s*q=0(?!\.0*[1-9]))/g);
  const encoding = (['br', 'gzip'] as const).find((name) => accepted?.includes(name));
  return encoding
    ? http.body(bodies[encoding], 200, { ...headers, 'Content-Encoding': encoding })
    : http.body(bodies.identity, 200, headers);
}

/** The built site. Its addresses are all after the `#`, so any other unknown path is a real 404. */
export function siteRoutes(settings: Settings): Hono<HttpEnv> {
  const path = join(settings.SITE_DIR, 'index.html');
  let page: Page | undefined;

  const site = new Hono<HttpEnv>().on('GET', ['/', '/index.html'], (http) => {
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
