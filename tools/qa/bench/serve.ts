import { createServer, type ServerResponse } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { listen } from '../../loopback.ts';
import { throwaway, type Lender } from '../real/lender.ts';
import { benchApp, type Suite } from './app.ts';

/** On loopback only. Port 0 takes any free one. */
export async function serveBench(suite: Suite, port: number): Promise<Pick<Lender, 'url' | 'stop'>> {
  const server = createServer();
  const turnAway = (_: unknown, response: ServerResponse) =>
    response.writeHead(503, { refresh: '1' }).end('The bench is starting…');
  server.on('request', turnAway);
  const url = await listen(server, port);
  const lender = await throwaway(process.env.SITE_DIR, { PUBLIC_URL: url });
  const app = await benchApp(suite, lender, url);
  // The proxy makes requests of its own, with Node's own classes.
  server
    .off('request', turnAway)
    .on('request', getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  return {
    url,
    async stop() {
      server.close().closeAllConnections();
      await lender.stop();
    },
  };
}
