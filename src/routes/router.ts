import { createRouter, type Router, type RouterHistory } from '@tanstack/react-router';
import { aliasRoutes } from './alias-routes.ts';
import { flowRoutes } from './flow-routes.tsx';
import { rootRoute } from './root-route.ts';
import { parseSearch, stringifySearch } from './search.ts';
import { siteRoutes } from './site-routes.ts';

const routeTree = rootRoute.addChildren([siteRoutes, ...flowRoutes, ...aliasRoutes]);

export type AppRouter = Router<typeof routeTree>;

declare module '@tanstack/react-router' {
  interface Register {
    router: AppRouter;
  }
}

export function createAppRouter(history: RouterHistory): AppRouter {
  return createRouter({ routeTree, history, parseSearch, stringifySearch, scrollRestoration: true });
}
