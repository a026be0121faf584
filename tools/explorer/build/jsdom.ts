/** Plays the bundled screens in jsdom, so that a build needs no browser. */
import { JSDOM, VirtualConsole } from 'jsdom';
import { copier, type Copy } from '../screen/messages.ts';

export async function inJsdom<Result>(
  script: string,
  work: (copy: Copy) => Promise<Result>,
): Promise<Result> {
  const { window } = new JSDOM('<body><div></div>', {
    url: 'http://127.0.0.1/',
    runScripts: 'outside-only',
    virtualConsole: new VirtualConsole(),
  });
  const { copy, hear } = copier((data) =>
    window.dispatchEvent(Object.assign(new window.Event('message'), { data, source: window })),
  );
  const scrollTo = (): void => undefined;
  Object.assign(window, {
    TextEncoder,
    TextDecoder,
    Response,
    Request,
    setImmediate,
    scrollTo,
    postMessage: hear,
  });
  window.eval(script);
  try {
    return await work(copy);
  } finally {
    window.close();
  }
}
