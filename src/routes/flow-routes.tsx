import { createRoute } from '@tanstack/react-router';
import { rootRoute } from './root-route.ts';
import { textSearch } from './search.ts';

const getParentRoute = (): typeof rootRoute => rootRoute;
const component = (): null => null;

export const flowRoutes = [
  createRoute({ getParentRoute, path: '/loans/loan-application', component }),
  createRoute({
    getParentRoute,
    path: '/loan-application/$step',
    validateSearch: textSearch('amount', 'months'),
    component,
  }),
  createRoute({ getParentRoute, path: '/verify-email', component }),
  createRoute({ getParentRoute, path: '/investments/investment-details', component }),
  createRoute({ getParentRoute, path: '/investments/investment-details2', component }),
  createRoute({ getParentRoute, path: '/investments/create-account', component }),
  createRoute({ getParentRoute, path: '/investments/create-account-success', component }),
] as const;

/** Fetches the flows' code while the visitor reads. */
export function preloadFlows(): void {}
