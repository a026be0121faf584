// Inlined in the head of index.html, so it runs before the first paint and long before the app. It imports nothing.

/** What chat apps and trackers do to a link: escape its `&`, or add a second `?`. */
const BROKEN_SEPARATOR = /&amp;|\?(?=(?:fbclid|gclid|igsh|utm_\w+)=)/g;
/** The punctuation of the sentence that a link was pasted into. */
const TRAILING_MARKS = /[.,;:!)\]*_]+$/;

function readHash(hash: string): { path: string; query: string } {
  const [, path = '', query = ''] = /^#?\/?([^?]*)\??(.*)$/.exec(hash) ?? [];
  return { path: `/${path.replace(TRAILING_MARKS, '')}`, query };
}

/** Joins queries. Where two give a key, the later wins. */
function hashOf(path: string, ...queries: string[]): string {
  const merged = new URLSearchParams();
  for (const query of queries) {
    new URLSearchParams(query.replace(BROKEN_SEPARATOR, '&')).forEach((value, key) => merged.set(key, value));
  }
  return `#${path}${merged.toString().replace(/^./, '?$&')}`;
}

/** The router reads only what follows the `#`, and campaign links put their query before it. */
function tidyAddress(): void {
  if (!location.search && !location.hash) return;
  const { path, query } = readHash(location.hash);
  history.replaceState(history.state, '', location.pathname + hashOf(path, location.search.slice(1), query));
}

/** The prerendered page is home, so any other address hides it. */
function markDeepLink(): void {
  document.documentElement.toggleAttribute('data-deep-link', readHash(location.hash).path !== '/');
}

/** A prerendered link was written without this visitor's referral code. */
function carryQuery({ target }: Event): void {
  const link = target instanceof Element && target.closest('#prerendered a[href^="#"]');
  if (!(link instanceof HTMLAnchorElement)) return;
  const { path, query } = readHash(link.hash);
  link.hash = hashOf(path, readHash(location.hash).query, query);
}

tidyAddress();
markDeepLink();
addEventListener('hashchange', markDeepLink);
addEventListener('click', carryQuery);

export {};
