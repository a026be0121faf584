import type { AnyMachineSnapshot, StateValue } from 'xstate';

export interface RouteMeta {
  route?: string;
}

/** The active state as a dotted path, such as `offer.shown.ready`. */
export function statePath(value: StateValue): string {
  if (typeof value === 'string') return value;
  return Object.entries(value)
    .map(([key, child]) => (child === undefined ? key : `${key}.${statePath(child)}`))
    .join();
}

/** The route that the active step names. A dialog or a wait has none, and borrows the page under it. */
export function declaredRoute(snapshot: AnyMachineSnapshot): string | undefined {
  const metas: (RouteMeta | undefined)[] = Object.values(snapshot.getMeta());
  return metas.find((meta) => meta?.route)?.route;
}

/** The first page that a chart shows at a route. */
export function pageAt<Page extends string>(routes: Record<Page, string>, route: string): Page | undefined {
  for (const page in routes) if (routes[page] === route) return page;
  return undefined;
}
