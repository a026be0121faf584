import { createRoute, notFound } from '@tanstack/react-router';
import { ROUTES as INVESTMENT_ROUTES } from '../../machines/investment/context.ts';
import { ROUTES } from '../../machines/loan/pages.ts';
import { lazyScreen } from './lazy-screen.tsx';
import { rootRoute } from './root-route.ts';
import { textSearch } from './search.ts';

const LoanFlow = lazyScreen(async () => (await import('../loan/flow.ts')).LoanFlow);
const InvestmentFlow = lazyScreen(async () => (await import('../investment/flow.ts')).InvestmentFlow);

// A flow's one component renders whatever state its chart is in. The routes under it only name the addresses.
const loan = createRoute({ getParentRoute: () => rootRoute, id: 'loan', component: LoanFlow });
const investment = createRoute({
  getParentRoute: () => rootRoute,
  id: 'investment',
  component: InvestmentFlow,
});

const inLoan = { getParentRoute: (): typeof loan => loan };
const inInvestment = { getParentRoute: (): typeof investment => investment };

export const flowRoutes = [
  loan.addChildren([
    createRoute({ ...inLoan, path: ROUTES.entry }),
    createRoute({ ...inLoan, path: ROUTES.verify, validateSearch: textSearch('email', 'otp') }),
    createRoute({
      ...inLoan,
      path: '/loan-application/$step',
      validateSearch: textSearch('amount', 'months', 'token'),
      beforeLoad({ params }) {
        const wanted = `/loan-application/${params.step.toLowerCase()}`;
        if (!Object.values<string>(ROUTES).includes(wanted)) throw notFound({ routeId: rootRoute.id });
      },
    }),
  ]),
  investment.addChildren([
    createRoute({ ...inInvestment, path: INVESTMENT_ROUTES.details }),
    createRoute({ ...inInvestment, path: INVESTMENT_ROUTES.summary }),
    createRoute({ ...inInvestment, path: INVESTMENT_ROUTES.account }),
    createRoute({ ...inInvestment, path: INVESTMENT_ROUTES.done }),
  ]),
] as const;

/** Fetches the flows' code while the visitor reads. */
export function preloadFlows(): void {
  void LoanFlow.preload().then(InvestmentFlow.preload);
}
