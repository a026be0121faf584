/** What the prompts for a PIN or a code are made of. */
import type { ReactNode } from 'react';
import { Button } from '../../ui/Button.tsx';
import { Actions, SendButton } from '../../wizard/Actions.tsx';
import { Notice, reveal } from '../../wizard/parts.tsx';
import type { LoanView } from '../view.ts';

/** Without it, a password manager takes the box before the PIN for the user name. */
export function UserName({ email }: { email: string | null | undefined }): ReactNode {
  return email && <input hidden readOnly name="username" autoComplete="username" value={email} />;
}

export function Warning({ children, action }: { children: ReactNode; action?: ReactNode }): ReactNode {
  return (
    <div ref={reveal}>
      <Notice tone="warning">
        <p>{children}</p>
        {action}
      </Notice>
    </div>
  );
}

interface PromptActionsProps {
  view: LoanView;
  leave: 'CANCEL' | 'START_AGAIN' | 'USE_PIN';
  /** The words of the way out. */
  children: string;
}

export function PromptActions({ view, leave, children }: PromptActionsProps): ReactNode {
  const busy = view.snapshot.hasTag('busy');
  return (
    <Actions>
      <SendButton view={view} event={leave} variant="secondary">
        {children}
      </SendButton>
      <Button type="submit" busy={busy && !view.snapshot.hasTag('sendingCode')} disabled={busy}>
        Continue
      </Button>
    </Actions>
  );
}
