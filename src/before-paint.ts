// Inlined at the top of every page, so it runs before the first paint and long before the app. It imports nothing.

declare global {
  /** Until this `performance.now()`, a finger or a composing keyboard is at work on the prerendered page. */
  var busyUntil: number;
}

const START = '/loan-application/start-application';
/** What chat apps, trackers and providers do to a link: escape its `&`, or add a second `?`. */
const BROKEN_SEPARATOR = /&amp;|\?(?=\w+=)/g;
/** The punctuation of the sentence that a link was pasted into. */
const TRAILING_MARKS = /[.,;:!)\]*_/]+$/;
const BUSY_MS = { pointerdown: 700, compositionupdate: 5000, compositionend: 300 };

const { dataset } = document.documentElement;

/** The app's own address is after the `#`. Without one, it is the plain path. */
function read({ pathname, search, hash }: Location | HTMLAnchorElement): { path: string; queries: string[] } {
  const plain = pathname.replace(/\/index\.html$/, '');
  const [, path = '', query = ''] = /^#?\/?([^?]*)\??(.*)$/.exec(hash || plain) ?? [];
  return {
    path: `/${path.replace(TRAILING_MARKS, '')}`.replace(/^\/apply$/i, START),
    queries: [search.slice(1), query],
  };
}

/** Joins queries. Where two give a key, the later wins. */
function hashOf(path: string, queries: string[]): string {
  const merged = new URLSearchParams();
  for (const query of queries) {
    new URLSearchParams(query.replace(BROKEN_SEPARATOR, '&')).forEach((value, key) => merged.set(key, value));
  }
  return `#${path}${merged.toString().replace(/^./, '?$&')}`;
}

/** The router reads only what follows the `#`, and campaign links put their query before it. */
function tidyAddress(): void {
  const isHome = dataset.path === '/';
  if (isHome && !location.search && !location.hash) return;
  const { path, queries } = read(location);
  history.replaceState(history.state, '', (isHome ? location.pathname : '/') + hashOf(path, queries));
}

/** Anyone else may be due a receipt, a PIN prompt or their own answers, which only the app can tell. */
function isNewVisitor(): boolean {
  if (location.hash.includes('returncustomer=')) return false;
  try {
    return !(sessionStorage['loan.draft'] ?? sessionStorage['loan.early'] ?? localStorage['loan.resumeKey']);
  } catch {
    return true;
  }
}

/** Shows what was prerendered for the address, or else the splash. */
function choosePage(): void {
  const { path } = read(location);
  const isOwn = path.toLowerCase() === (dataset.path ??= path).toLowerCase();
  // Home carries the start form too, for links that name it after the `#`.
  const carried = path === START && wasNew && dataset.path === '/';
  const template = document.querySelector('template');
  if (carried) template?.replaceWith(template.content);
  dataset.showing = carried ? 'start' : isOwn && (path !== START || wasNew) ? 'page' : 'splash';
}

const prerenderedPart = ({ target }: Event, selector: string): Element | null =>
  target instanceof Element && target.closest('.prerendered') ? target.closest(selector) : null;

function notePress(event: Event): void {
  const pressed = prerenderedPart(event, 'a, button');
  if (pressed instanceof HTMLAnchorElement) {
    // It stays in this document, with this visitor's referral code.
    const { path, queries } = read(pressed);
    if (pressed.host === location.host) pressed.href = hashOf(path, [...read(location).queries, ...queries]);
  } else if (pressed) {
    // The app presses it again. Left alone, CONTINUE would post the form.
    event.preventDefault();
    forgetPress();
    pressed.setAttribute('data-pressed', '');
  }
}

function forgetPress(): void {
  document.querySelector('[data-pressed]')?.removeAttribute('data-pressed');
}

/** For src/loan/early-form.ts, should the page have to be loaded again. */
function keepTyping(event: Event): void {
  const form = prerenderedPart(event, 'form');
  if (!(form instanceof HTMLFormElement)) return;
  forgetPress();
  try {
    sessionStorage['loan.early'] = JSON.stringify([Date.now(), Object.fromEntries(new FormData(form))]);
  } catch {
    // The boxes still hold it.
  }
}

/** A calculator can be typed in from here on, and then hides its figures. */
function openCalculators(): void {
  document.querySelectorAll('.prerendered fieldset').forEach((dials) => dials.removeAttribute('disabled'));
}

tidyAddress();
const wasNew = isNewVisitor();
choosePage();
addEventListener('hashchange', choosePage);
addEventListener('click', notePress);
addEventListener('input', keepTyping);
addEventListener('input', (event) => prerenderedPart(event, 'fieldset')?.setAttribute('data-typed', ''));
document.addEventListener('readystatechange', openCalculators);
globalThis.busyUntil = 0;
for (const [type, ms] of Object.entries(BUSY_MS))
  addEventListener(type, () => (busyUntil = performance.now() + ms));

export {};
