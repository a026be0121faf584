import type { AnyStateNode, StateValue } from 'xstate';

/** What a state says of its page. */
export interface PageMeta<Page extends string = string, Route extends string = string> {
  page?: Page;
  /** None while the chart is on its way to the page that was asked for. */
  route?: Route;
  /** The screen's one name, in the explorer and in the manual test cases. It also gives it a card on the storyboard. */
  title?: string | undefined;
  /** For a state that is no screen of its own, where its key would not be understood. */
  label?: string;
}

/** Each active leaf as a dotted path, such as `offer.shown.ready`. Only parallel states give more than one. */
export function leafPaths(value: StateValue): string[] {
  if (typeof value === 'string') return [value];
  return Object.entries(value).flatMap(([key, child = {}]) => {
    const inner = leafPaths(child);
    return inner.length > 0 ? inner.map((path) => `${key}.${path}`) : key;
  });
}

export function statePath(value: StateValue): string {
  return leafPaths(value).join();
}

function metasAbove<Meta>(node: AnyStateNode | undefined): (Meta | undefined)[] {
  return node ? [node.meta, ...metasAbove<Meta>(node.parent)] : [];
}

/** The page on screen. A dialog that can open anywhere has none, and stands over the one in the chart's history. */
export function metaOf<Meta extends PageMeta>(snapshot: {
  getMeta: () => Record<string, Meta | undefined>;
  historyValue: Record<string, AnyStateNode[]>;
}): Meta | undefined {
  const behind = (snapshot.historyValue.pageBehind ?? []).flatMap(metasAbove<Meta>);
  return [...Object.values(snapshot.getMeta()), ...behind].find((meta) => meta?.page);
}

/** The first page that a chart shows at a route. */
export function pageAt<Page extends string>(routes: Record<Page, string>, route: string): Page | undefined {
  for (const page in routes) if (routes[page] === route) return page;
  return undefined;
}
