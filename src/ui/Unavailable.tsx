import { useState, type ReactNode } from 'react';
import { Button, ButtonLink } from './Button.tsx';
import { PhoneLink } from './ContactLinks.tsx';
import { Message } from './Message.tsx';

/** Stands in for a page that could not be fetched or drawn. */
export function Unavailable({ onRetry }: { onRetry: () => Promise<void> }): ReactNode {
  const [attempt, setAttempt] = useState<'none' | 'running' | 'failed'>('none');

  async function retry(): Promise<void> {
    setAttempt('running');
    await onRetry();
    setAttempt('failed');
  }

  const actions = (
    <>
      <Button busy={attempt === 'running'} onClick={() => void retry()}>
        TRY AGAIN
      </Button>
      <ButtonLink to="/" variant="secondary">
        HOME
      </ButtonLink>
    </>
  );
  return (
    <Message icon="alert" heading="This page did not load" actions={actions}>
      <p>
        Check your connection and try again, or call us on <PhoneLink />.
      </p>
      <output>{attempt === 'failed' && 'It has still not loaded.'}</output>
    </Message>
  );
}
