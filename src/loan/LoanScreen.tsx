import type { ComponentType, ReactNode } from 'react';
import type { Shown } from '../../machines/loan/context.ts';
import { shownPage } from '../../machines/loan/machine.ts';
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
import { UndoButton } from './UndoButton.tsx';
import type { LoanView } from './view.ts';

const PAGES: Record<Shown, ComponentType<LoanView>> = {
  entry: Entry,
  start: Start,
  review: Review,
  opening: Opening,
  personal: Personal,
  employment: Employment,
  offer: Offer,
  account: Account,
  preview: Preview,
  documents: Documents,
  verify: VerifyEmail,
};

function dialogFor(view: LoanView): ReactNode {
  const { snapshot } = view;
  if (snapshot.matches('signIn') && shownPage(snapshot) !== 'verify') return <SignInDialog {...view} />;
  if (snapshot.matches('conflict')) return <ConflictDialog {...view} />;
  return snapshot.matches('submitted') && <SubmittedDialog {...view} />;
}

export function LoanScreen(view: LoanView): ReactNode {
  const Content = PAGES[shownPage(view.snapshot)];
  return (
    <WizardLayout
      state={statePath(view.snapshot.value)}
      progress={<LoanProgress {...view} />}
      dialog={dialogFor(view)}
    >
      {!view.snapshot.matches('arriving') && <Content {...view} />}
      <UndoButton {...view} />
    </WizardLayout>
  );
}
