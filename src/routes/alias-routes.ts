import { createRoute, redirect } from '@tanstack/react-router';
import { rootRoute } from './root-route.ts';

const getParentRoute = (): typeof rootRoute => rootRoute;

function toWizard({ params }: { params: { step?: string } }): never {
  const { step = 'start-application' } = params;
  throw redirect({ to: '/loan-application/$step', params: { step }, search: true, replace: true });
}

function toAbout(): never {
  throw redirect({ to: '/about-us', search: true, replace: true });
}

/** Other spellings of an address. Each keeps the query and leaves no entry for Back to stumble on. */
export const aliasRoutes = [
  createRoute({ getParentRoute, path: '/loan-application', beforeLoad: toWizard }),
  createRoute({ getParentRoute, path: '/application', beforeLoad: toWizard }),
  createRoute({ getParentRoute, path: '/application/$step', beforeLoad: toWizard }),
  createRoute({ getParentRoute, path: '/loans/loan-application/$step', beforeLoad: toWizard }),
  createRoute({ getParentRoute, path: '/leadership-team/about-us', beforeLoad: toAbout }),
] as const;
