/** The bench's own page under /qa, the site at every other address, and the site's calls by way of the proxy. */
import { readFile } from 'node:fs/promises';
import type { HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono } from 'hono';
import { csrf } from 'hono/csrf';
import { validPaths } from '../../../flow/listing.ts';
import { NOT_A_DOCUMENT } from '../../../flow/samples/files.ts';
import { casesOf } from '../manual/cases.ts';
import { textOf } from '../player/network.ts';
import type { Lender } from '../real/lender.ts';
import { fileNamed } from '../real/account.ts';
import type { Arrangement } from '../real/accounts.ts';
import { ArrangingProxy } from '../real/proxy.ts';
import type { Script } from '../player/script.ts';
import { benchPage, livePanel } from './page.ts';
import { Session, SWITCH, type Setting } from './session.ts';

/** What the testers have written. */
export interface Suite {
  scripts: Script[];
  arrangements: Arrangement[];
}

export async function benchApp(
  { scripts, arrangements }: Suite,
  lender: Lender,
  url: string,
): Promise<Hono<{ Bindings: HttpBindings }>> {
  const listed = scripts.map((script) => ({
    script,
    flow: script.flow,
    paths: validPaths(script.flow),
  }));
  const cases = await casesOf(scripts, listed, url);
  let session = new Session(new ArrangingProxy(lender, arrangements));
  let chosen: (typeof cases)[number] | undefined;

  return new Hono<{ Bindings: HttpBindings }>()
    .use('/qa/*', csrf())
    .get('/qa', (http) => http.html(benchPage(cases, chosen)))
    .get('/qa/:name{page\\.(?:js|css)}', async (http) => {
      const name = http.req.param('name');
      const type = name.endsWith('.js') ? 'text/javascript' : 'text/css';
      return http.body(await readFile(new URL(name, import.meta.url), 'utf8'), 200, { 'content-type': type });
    })
    .get('/qa/live', async (http) => http.json({ html: await livePanel(session), setting: session.setting }))
    .get('/qa/files/:name', (http) => {
      const name = http.req.param('name');
      return new Response(name === NOT_A_DOCUMENT.name ? NOT_A_DOCUMENT : fileNamed(name));
    })
    .post('/qa/case', async (http) => {
      const { id } = await http.req.parseBody();
      session = new Session(new ArrangingProxy(lender, arrangements));
      chosen = cases.find((one) => one.id === id);
      for (const { script, paths } of listed)
        for (const path of paths.filter((one) => one.id === id)) await session.begin(script, path);
      return http.redirect('/qa', 303);
    })
    .post('/qa/switch', async (http) => {
      const { setting } = await http.req.parseBody();
      if (typeof setting !== 'string' || !Object.hasOwn(SWITCH, setting))
        return http.text('There is no such setting.', 400);
      session.setting = setting as Setting;
      return http.body(null, 204);
    })
    .all('/api/*', async (http) => {
      const reply = await session.answer(http.req.raw);
      if (reply) return new Response(textOf(reply), { status: reply.status });
      // Cut off after its first line, since a browser silently repeats a call that gets no byte at all.
      http.env.incoming.socket.end('HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\n');
      return RESPONSE_ALREADY_SENT;
    })
    .get('*', async (http) => {
      const page = await fetch(lender.url + new URL(http.req.url).pathname);
      // The site's security policy is kept, but for letting the bench frame it.
      const policy = page.headers
        .get('content-security-policy')
        ?.replace("frame-ancestors 'none'", "frame-ancestors 'self'");
      const headers = { 'content-type': page.headers.get('content-type') ?? '' };
      return new Response(page.body, {
        status: page.status,
        headers: { ...headers, ...(policy && { 'content-security-policy': policy }) },
      });
    });
}
