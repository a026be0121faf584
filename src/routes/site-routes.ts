import { createRoute } from '@tanstack/react-router';
import { rootRoute } from './root-route.ts';

const siteRoute = createRoute({ getParentRoute: () => rootRoute, id: 'site' });
const getParentRoute = (): typeof siteRoute => siteRoute;

export const siteRoutes = siteRoute.addChildren([
  createRoute({ getParentRoute, path: '/' }),
  createRoute({ getParentRoute, path: '/loans' }),
  createRoute({ getParentRoute, path: '/investments' }),
  createRoute({ getParentRoute, path: '/about-us' }),
  createRoute({ getParentRoute, path: '/leadership-team' }),
  createRoute({ getParentRoute, path: '/leadership-team/contact-us' }),
  createRoute({ getParentRoute, path: '/FAQs' }),
  createRoute({ getParentRoute, path: '/privacy-policy' }),
  createRoute({ getParentRoute, path: '/terms-conditions' }),
  createRoute({ getParentRoute, path: '/dashboard/insure/premium' }),
  createRoute({ getParentRoute, path: '/account-success' }),
]);
