import type { ReactNode } from 'react';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../wizard/Dialog.tsx';
import type { LoanView } from '../view.ts';

export function ConflictDialog({ snapshot, send }: LoanView): ReactNode {
  return (
    <Dialog icon="info" title="There are newer answers">
      <p>
        This page is out of date. Your application has been saved since: in another tab, on another device, or
        by a try that seemed to fail.
      </p>
      <Button onClick={() => send({ type: 'USE_NEWER' })}>Use the newer answers</Button>
      {snapshot.can({ type: 'KEEP_MINE' }) && (
        <Button variant="secondary" onClick={() => send({ type: 'KEEP_MINE' })}>
          Keep what I typed here
        </Button>
      )}
    </Dialog>
  );
}
