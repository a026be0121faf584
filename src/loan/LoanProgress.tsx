import type { ReactNode } from 'react';
import type { Page } from '../../machines/loan/pages.ts';
import { mayVisit } from '../../machines/loan/progress.ts';
import { Progress } from '../wizard/Progress.tsx';
import type { LoanView } from './view.ts';

const NAVIGATION = [
  { page: 'start', name: 'Start Application', next: 'personal' },
  { page: 'personal', name: 'Personal Details', next: 'employment' },
  { page: 'employment', name: 'Employment Details', next: 'offer' },
  { page: 'offer', name: 'Loan Offer', next: 'account' },
  { page: 'account', name: 'Account Details', next: 'preview' },
] as const;

const POSITIONS: Partial<Record<Page, number>> = {
  start: 0,
  review: 0,
  personal: 1,
  employment: 2,
  offer: 3,
  account: 4,
  preview: 5,
};

export function LoanProgress({ snapshot, send }: LoanView): ReactNode {
  const { context } = snapshot;
  const current = POSITIONS[context.page];
  if (current === undefined) return null;
  const steps = NAVIGATION.map(({ page, name, next }) => ({
    name,
    isDone: mayVisit(context, next),
    onOpen:
      page === 'start' || mayVisit(context, page)
        ? () => send({ type: 'OPEN', page, isRevisit: true })
        : undefined,
  }));
  return (
    <Progress steps={steps} current={current} caption="Check and submit" busy={snapshot.hasTag('busy')} />
  );
}
