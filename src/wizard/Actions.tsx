import type { MouseEvent, ReactNode } from 'react';
import { Button } from '../ui/Button.tsx';
import styles from './Actions.module.css';

/** A field's error appears on blur and would move the button from under a finger that is already down. */
function keepFocusInField(event: MouseEvent): void {
  event.preventDefault();
}

/** The second half of a double click must not press the button that the next screen puts in the same place. */
function pressOnce(event: MouseEvent): void {
  if (event.detail > 1) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.target instanceof HTMLElement) event.target.focus();
}

export function Actions({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className={styles.actions} onMouseDownCapture={keepFocusInField} onClickCapture={pressOnce}>
      {children}
    </div>
  );
}

interface StepActionsProps {
  busy: boolean;
  onBack: () => void;
  /** Absent in a form, whose main button submits it. */
  onNext?: () => void;
  next?: string;
  canGoOn?: boolean;
}

export function StepActions({
  busy,
  onBack,
  onNext,
  next = 'CONTINUE',
  canGoOn = true,
}: StepActionsProps): ReactNode {
  return (
    <Actions>
      <Button variant="secondary" disabled={busy} onClick={onBack}>
        BACK
      </Button>
      <Button type={onNext ? 'button' : 'submit'} busy={busy} disabled={!canGoOn} onClick={onNext}>
        {next}
      </Button>
    </Actions>
  );
}
