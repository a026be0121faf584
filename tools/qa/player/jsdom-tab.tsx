import { setMaxListeners } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { createHashHistory, RouterProvider, type RouterHistory } from '@tanstack/react-router';
import { cleanup, configure, fireEvent, render } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { StrictMode } from 'react';
import { toast } from 'react-hot-toast/headless';
import { vi } from 'vitest';
import { runningFlows, watchForgetting } from '../../../src/forgetting.ts';
import { createAppRouter } from '../../../src/routes/router.ts';
import { watchStatedPay } from '../../../src/stated-pay.ts';
import { must } from '../../must.ts';
import { mismatch } from './mismatch.ts';
import { Network, textOf } from './network.ts';
import { happen, installProbe, readPage } from './probe.ts';
import { splitLabel, type BrowserTab } from './tab.ts';

/** Testing Library's queries work out every element's role and name, which took most of the runner's time. */
function reachable(selector: string, within: ParentNode = document) {
  return [...within.querySelectorAll<HTMLElement>(selector)].filter((element) => !element.closest('[inert]'));
}

function named(selector: string, name: string, within?: ParentNode) {
  const nameOf = (element: Element) =>
    element.getAttribute('aria-label') ?? element.textContent.replace(/\s+/g, ' ').trim();
  const all = reachable(selector, within);
  return all.find((one) => nameOf(one) === name) ?? mismatch(`${selector}s`, { with: name }, all.map(nameOf));
}

function control(label: string) {
  const { group, name } = splitLabel(label);
  const found = named(
    'label, input[aria-label]',
    name,
    group ? must(named('legend', group).parentElement) : undefined,
  );
  return found instanceof HTMLLabelElement ? must(found.control) : found;
}

function scriptedFetch(network: Network, errors: string[]) {
  return (request: Request) =>
    new Promise<Response>((resolve, reject) => {
      if (/\/(logout|unsent)$/.test(request.url) && !request.keepalive)
        errors.push(`${request.url} would be dropped if the page closed`);
      request.signal.addEventListener('abort', () => reject(request.signal.reason));
      void network.receive(request, request.signal).then((reply) => {
        if (reply) resolve(new Response(textOf(reply), { status: reply.status }));
        else reject(new TypeError('Failed to fetch'));
      });
    });
}

/**
 * Runs `play` with the real app in jsdom. Only the network and the clock are not the app's own. A brisk tab fills
 * a box with no pointer or keys.
 */
export async function inJsdom<Result>(
  play: (tab: BrowserTab) => Promise<Result>,
  { isBrisk = false } = {},
): Promise<Result> {
  const network = new Network();
  const errors: string[] = [];
  const user = userEvent.setup({ delay: null, pointerEventsCheck: 0 });
  const noteError = (event: ErrorEvent) => errors.push(event.message);
  let appHistory: RouterHistory | undefined;
  // jsdom's history outlives a test, so the entries of this one are counted.
  let [behind, ahead] = [0, 0];
  const notePush = () => ([behind, ahead] = [behind + 1, 0]);

  // The app is left to schedule its own work, as in a browser, and the runner waits for the result.
  configure({ asyncWrapper: (run) => run(), eventWrapper: (run) => run() });
  vi.stubGlobal('IS_REACT_ACT_ENVIRONMENT', false);
  vi.stubGlobal('scrollTo', () => {});
  Element.prototype.scrollIntoView = () => {};
  vi.stubGlobal('fetch', scriptedFetch(network, errors));
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date'] });
  vi.spyOn(console, 'error').mockImplementation((...said) => errors.push(said.join(' ')));
  window.addEventListener('error', noteError);
  const pushState = history.pushState.bind(history);
  vi.spyOn(history, 'pushState').mockImplementation((...entry) => {
    notePush();
    pushState(...entry);
  });

  // A page's listeners go with it.
  let page = new AbortController();
  const listen = window.addEventListener.bind(window);
  vi.spyOn(window, 'addEventListener').mockImplementation((type, listener, options) => {
    listen(type, listener, options);
    setMaxListeners(0, page.signal);
    page.signal.addEventListener('abort', () => window.removeEventListener(type, listener, options));
  });

  async function load() {
    installProbe();
    watchForgetting();
    watchStatedPay();
    appHistory = createHashHistory();
    const router = createAppRouter(appHistory);
    await router.load();
    render(
      <StrictMode>
        <RouterProvider router={router} />
      </StrictMode>,
    );
  }

  async function visit(address: string) {
    if (appHistory) {
      notePush();
      location.hash = address;
    } else {
      history.replaceState(null, '', `#${address}`);
      await load();
    }
  }

  function unload() {
    window.dispatchEvent(new Event('pagehide'));
    // The app's modules outlive the page here, so no press may be left half made.
    window.dispatchEvent(new Event('mouseup'));
    vi.advanceTimersByTime(0);
    cleanup();
    document.title = '';
    appHistory?.destroy();
    appHistory = undefined;
    page.abort();
    page = new AbortController();
    runningFlows.clear();
    toast.remove();
    vi.clearAllTimers();
  }

  try {
    return await play({
      network,
      errors,
      visit,
      enter: (_links, address) => visit(address),
      leave: async () => unload(),
      async reload() {
        unload();
        // What the last page sent as it closed goes first.
        await nextTurn();
        await load();
      },
      canGo: async (direction) => (direction === 'back' ? behind : ahead) > 0,
      async go(direction) {
        const distance = direction === 'back' ? -1 : 1;
        [behind, ahead, probe.landedAt] = [behind + distance, ahead - distance, null];
        history.go(distance);
        // jsdom gets there by one timer inside another.
        await vi.advanceTimersByTimeAsync(1);
      },
      press: (name) => user.click(named('button', name)),
      follow: (name) => user.click(named('a', name)),
      async slide(label, value) {
        fireEvent.change(control(label), { target: { value } });
        fireEvent.mouseUp(control(label));
      },
      async type(label, text) {
        if (isBrisk) return void fireEvent.input(control(label), { target: { value: text } });
        await user.clear(control(label));
        if (text) await user.paste(text);
      },
      pressEnter: (label) => user.type(control(label), '{Enter}'),
      pressEscape: () => user.keyboard('{Escape}'),
      async choose(label, name) {
        const [list, option] = [control(label), named('option', name, control(label))];
        if (isBrisk) fireEvent.change(list, { target: { value: option.getAttribute('value') } });
        else await user.selectOptions(list, option);
      },
      toggle: (label) => user.click(control(label)),
      pick: (label, ...files) => user.upload(control(label), files),
      happen: async (what) => happen(what),
      finishReading: async () => finishReading(),
      wait: (ms) => vi.advanceTimersByTimeAsync(ms),
      async read() {
        // jsdom changes the address on a timer of no length.
        await vi.advanceTimersByTimeAsync(0);
        return readPage();
      },
    });
  } finally {
    unload();
    sessionStorage.clear();
    localStorage.clear();
    window.removeEventListener('error', noteError);
    vi.useRealTimers();
    vi.restoreAllMocks();
    vi.unstubAllGlobals();
  }
}
