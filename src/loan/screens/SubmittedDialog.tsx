import { useEffect, useState, type ReactNode } from 'react';
import { DELAYS } from '../../../machines/loan/chart.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../wizard/Dialog.tsx';
import { Reference } from '../../wizard/parts.tsx';
import type { LoanView } from '../view.ts';
import { redirectLabel } from './Receipt.tsx';

/** Only the numerals: the chart's own timer ends the wait. */
function Seconds(): ReactNode {
  const [left, setLeft] = useState(DELAYS.countdown / 1000);
  useEffect(() => {
    const tick = setInterval(() => setLeft((seconds) => Math.max(1, seconds - 1)), 1000);
    return () => clearInterval(tick);
  }, []);
  return <strong role="timer">{left === 1 ? '1 second' : `${left} seconds`}</strong>;
}

export function SubmittedDialog({ snapshot, send }: LoanView): ReactNode {
  const { receipt } = snapshot.context;
  return (
    <Dialog icon="check" title="Application successful!">
      {receipt?.reference && (
        <p>
          Your reference is <Reference>{receipt.reference}</Reference>.
        </p>
      )}
      <p>
        In <Seconds /> you will be redirected, in a new window, to share your bank statement.
      </p>
      <Button onClick={() => send({ type: 'CONTINUE' })}>{redirectLabel(receipt?.redirect_name)}</Button>
    </Dialog>
  );
}
