import type { MouseEvent, ReactNode } from 'react';
import { Button, type ButtonProps } from '../ui/Button.tsx';
import styles from './Actions.module.css';
import type { View } from './view.ts';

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

type Sending<Type> = ButtonProps & { view: View<{ type: NoInfer<Type> }> };

/** Sends one bare event, and is disabled while the chart waits. */
export function SendButton<Type extends string>({
  view,
  event,
  ...props
}: Sending<Type> & { event: Type }): ReactNode {
  const { snapshot, send } = view;
  return <Button {...props} disabled={snapshot.hasTag('busy')} onClick={() => send({ type: event })} />;
}

/** BACK, and the main button, which takes the other props. With no `onClick` it submits its form. */
export function StepActions({ view, children = 'CONTINUE', ...main }: Sending<'BACK'>): ReactNode {
  const busy = view.snapshot.hasTag('busy') && !view.snapshot.hasTag('typing');
  return (
    <Actions>
      <SendButton view={view} event="BACK" variant="secondary">
        BACK
      </SendButton>
      <Button type={main.onClick ? 'button' : 'submit'} busy={busy} {...main}>
        {children}
      </Button>
    </Actions>
  );
}
