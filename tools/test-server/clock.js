// Loaded into a throwaway server only. A request with this header is handled as if that many milliseconds had passed,
// while every other request and job keeps the true time.
import { AsyncLocalStorage } from 'node:async_hooks';
import { Server } from 'node:http';

/** @type {AsyncLocalStorage<number>} */
const later = new AsyncLocalStorage();
const TrueDate = Date;
const now = () => TrueDate.now() + (later.getStore() ?? 0);

globalThis.Date = new Proxy(TrueDate, {
  construct: (_, given, kind) => Reflect.construct(TrueDate, given.length > 0 ? given : [now()], kind),
  get: (_, key) => (key === 'now' ? now : Reflect.get(TrueDate, key)),
});

Reflect.set(
  Server.prototype,
  'emit',
  new Proxy(Reflect.get(Server.prototype, 'emit'), {
    apply(emit, server, [type, ...given]) {
      const handle = () => Reflect.apply(emit, server, [type, ...given]);
      const ms = type === 'request' && given[0].headers['x-test-later'];
      return ms ? later.run(Number(ms), handle) : handle();
    },
  }),
);
