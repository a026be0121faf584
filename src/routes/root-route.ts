import { createRootRoute, retainSearchParams } from '@tanstack/react-router';
import { textSearch } from './search.ts';

/** These follow the visitor everywhere, until a navigation sets one to `undefined`. */
const CARRIED_KEYS = ['code', 'returncustomer'] as const;
type Carried = Partial<Record<(typeof CARRIED_KEYS)[number], string>>;

export const rootRoute = createRootRoute({
  validateSearch: textSearch(...CARRIED_KEYS),
  search: { middlewares: [retainSearchParams<Carried>([...CARRIED_KEYS])] },
});
