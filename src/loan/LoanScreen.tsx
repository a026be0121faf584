import type { ComponentType, ReactNode } from 'react';
import { STEPS, type Page } from '../../machines/loan/pages.ts';
import { furthestStep, isAtOrPast } from '../../machines/loan/progress.ts';
import { statePath } from '../../machines/position.ts';
import { WizardLayout } from '../wizard/WizardLayout.tsx';
import { LoanProgress } from './LoanProgress.tsx';
import { Account } from './screens/Account.tsx';
import { ConflictDialog } from './screens/ConflictDialog.tsx';
import { Documents } from './screens/Documents.tsx';
import { Employment } from './screens/Employment.tsx';
import { Entry } from './screens/Entry.tsx';
import { Offer } from './screens/Offer.tsx';
import { Opening } from './screens/Opening.tsx';
import { Personal } from './screens/Personal.tsx';
import { Preview } from './screens/Preview.tsx';
import { Review } from './screens/Review.tsx';
import { SignInDialog, VerifyEmail } from './screens/SignIn.tsx';
import { Start } from './screens/Start.tsx';
import { SubmittedDialog } from './screens/SubmittedDialog.tsx';
import type { LoanView } from './view.ts';

const PAGES: Record<Page, ComponentType<LoanView>> = {
  entry: Entry,
  start: Start,
  review: Review,
  personal: Personal,
  employment: Employment,
  offer: Offer,
  account: Account,
  preview: Preview,
  documents: Documents,
  verify: VerifyEmail,
};

/** A step has nothing to show while its application is being fetched, or waits on a PIN to be. */
function isUnopened({ snapshot }: LoanView): boolean {
  const { page, application } = snapshot.context;
  const step = STEPS.find((candidate) => candidate === page);
  const hasAnswers = !step || (application.loanId !== null && isAtOrPast(furthestStep(application), step));
  return snapshot.matches('arriving') || snapshot.matches('opening') || !hasAnswers;
}

function dialogFor(view: LoanView): ReactNode {
  const { snapshot } = view;
  if (snapshot.matches('signIn') && snapshot.context.page !== 'verify') return <SignInDialog {...view} />;
  if (snapshot.matches('conflict')) return <ConflictDialog {...view} />;
  return snapshot.matches('submitted') && <SubmittedDialog {...view} />;
}

export function LoanScreen(view: LoanView): ReactNode {
  const { value, context } = view.snapshot;
  const Content = isUnopened(view) ? Opening : PAGES[context.page];
  return (
    <WizardLayout state={statePath(value)} progress={<LoanProgress {...view} />} dialog={dialogFor(view)}>
      <Content {...view} />
    </WizardLayout>
  );
}
