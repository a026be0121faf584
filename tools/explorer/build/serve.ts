/** Serves the explorer on this computer alone, and reloads it when a source is saved. */
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { createServer, normalizePath, type Connect } from 'vite';
import { LISTING_FILE } from '../../../flow/listing.ts';
import { PROJECT, typeOf, type Site } from './site.ts';

const WATCHED = ['domain', 'flow', 'machines', 'server', 'src', 'lender.config.ts', LISTING_FILE];
/** It does the reloading. */
const CLIENT = '<script type="module" src="/@vite/client"></script>';

/** A file that cannot be made says why on the page, which reloads at the next save. */
function complaint(error: unknown): string {
  const message = stripVTControlCharacters(error instanceof Error ? error.message : String(error));
  return `reportError(new Error(${JSON.stringify(message)}));`;
}

function answerFrom({ files }: Site): Connect.NextHandleFunction {
  return ({ url = '' }, response, next) => {
    const name = url.replace(/^\/|\?.*/g, '') || 'index.html';
    const make = Object.hasOwn(files, name) ? files[name] : undefined;
    if (!make) return next();
    response.setHeader('content-type', typeOf(name));
    return void make()
      .catch(complaint)
      .then((content) => response.end(name === 'index.html' ? content + CLIENT : content));
  };
}

export async function serve(site: Site, port: number): Promise<string | undefined> {
  const server = await createServer({
    configFile: false,
    root: join(PROJECT, 'tools/explorer'),
    cacheDir: join(PROJECT, 'node_modules/.vite-flow'),
    appType: 'custom',
    logLevel: 'warn',
    optimizeDeps: { noDiscovery: true },
    server: { host: '127.0.0.1', port },
    plugins: [
      { name: 'explorer', configureServer: ({ middlewares }) => void middlewares.use(answerFrom(site)) },
    ],
  });
  server.watcher.add(WATCHED.map((name) => join(PROJECT, name))).on('all', (_, file) => {
    void site.forget(normalizePath(file)).then(() => server.ws.send({ type: 'full-reload' }));
  });
  await server.listen();
  return server.resolvedUrls?.local[0];
}
