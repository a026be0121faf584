import type { ReactNode } from 'react';
import { statePath } from '../../machines/position.ts';
import { Progress } from '../wizard/Progress.tsx';
import { WizardLayout } from '../wizard/WizardLayout.tsx';
import { Account } from './Account.tsx';
import { Details } from './Details.tsx';
import { Done } from './Done.tsx';
import { Summary } from './Summary.tsx';
import type { InvestmentView } from './view.ts';

const SCREENS = [
  { state: 'details', name: 'Your Investment', Screen: Details },
  { state: 'summary', name: 'Summary', Screen: Summary },
  { state: 'account', name: 'Your Account', Screen: Account },
  { state: 'done', name: null, Screen: Done },
] as const;

export function InvestmentScreen(view: InvestmentView): ReactNode {
  const { snapshot } = view;
  const current = SCREENS.findIndex(({ state }) => snapshot.matches(state));
  const Screen = SCREENS[current]?.Screen;
  const steps = SCREENS.flatMap(({ name }, index) => (name ? [{ name, isDone: index < current }] : []));
  const caption = snapshot.matches({ done: 'sent' }) ? 'Request sent' : 'Not sent';
  return (
    <WizardLayout
      state={statePath(snapshot.value)}
      progress={
        Screen && (
          <Progress steps={steps} current={current} caption={caption} busy={snapshot.hasTag('busy')} />
        )
      }
    >
      {Screen && <Screen {...view} />}
    </WizardLayout>
  );
}
