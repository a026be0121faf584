import {
  createMemoryHistory,
  createRootRoute,
  createRouter,
  RouterContextProvider,
} from '@tanstack/react-router';
import { useEffect, type ComponentType, type ReactNode } from 'react';
import { useToaster } from 'react-hot-toast/headless';
import type { AnyEventObject, AnyMachineSnapshot } from 'xstate';
import { InvestmentScreen } from '../../../src/investment/InvestmentScreen.tsx';
import { LoanScreen } from '../../../src/loan/LoanScreen.tsx';
import { TypedAnswersContext, type TypedAnswers } from '../../../src/wizard/typed-answers.ts';

interface View {
  snapshot: AnyMachineSnapshot;
  send: (event: AnyEventObject) => void;
}

const SCREENS: Record<string, ComponentType<View>> = { loan: LoanScreen, investment: InvestmentScreen };

/** It goes nowhere: the screens only need one to write their links. */
export const router = createRouter({ routeTree: createRootRoute(), history: createMemoryHistory() });

export function Stage({ flow, typed, ...view }: View & { flow: string; typed: TypedAnswers }): ReactNode {
  const { startPause } = useToaster().handlers;
  useEffect(() => startPause(), [startPause]);
  const Screen = SCREENS[flow];
  if (!Screen)
    throw new Error(`Add the screen of the ${flow} flow to SCREENS in flow/explorer/screen/Stage.tsx`);
  return (
    <RouterContextProvider router={router}>
      <TypedAnswersContext value={typed}>
        <Screen {...view} />
      </TypedAnswersContext>
    </RouterContextProvider>
  );
}
