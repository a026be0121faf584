import { useId, type ReactNode } from 'react';
import { DOCUMENTS, type DocumentKind } from '../../../domain/loan/documents.ts';
import { nextToSend, ownNameOf, unreadableFiles } from '../../../machines/loan/progress.ts';
import { Button } from '../../ui/Button.tsx';
import { pressOnce } from '../../wizard/Actions.tsx';
import { describedBy, FieldFrame } from '../../wizard/form/FieldFrame.tsx';
import { FileChoices, FilePicker, KeepsFocus, PREPARING } from '../../wizard/form/FilePicker.tsx';
import { Card, Notice, SlowUpload } from '../../wizard/parts.tsx';
import type { LoanView } from '../view.ts';
import styles from './Documents.module.css';
import { LendersMessage } from './LendersMessage.tsx';
import { FileLine, SentFileLine } from './SentFileLine.tsx';

const NOT_SENT = 'This has not reached us. Try again when you have a good connection.';
const ADD_ANOTHER = { headline: 'Add another file', detail: 'For a document with more pages, or a back.' };

interface CardProps extends LoanView {
  kind: DocumentKind;
  isNeeded: boolean;
  /** What the lender wrote when it asked for this. */
  message: string | null | undefined;
}

/** One kind of document: the files that it has, those on their way, and the picker for more. */
export function DocumentKindCard({ kind, isNeeded, message, ...view }: CardProps): ReactNode {
  const { snapshot, send } = view;
  const { context } = snapshot;
  const busy = snapshot.hasTag('busy');
  // A link's holder sees a file that was sent elsewhere only if that explains why another is needed.
  const sent = (context.documents?.files ?? []).filter(
    (file) => file.kind === kind && (file.problem ?? ownNameOf(context, file.id)),
  );
  const outgoing = context.outbox.filter((one) => one.kind === kind);
  const next = nextToSend(context);
  const isUnsent = outgoing.some((one) => one.isUnsent);
  const { label } = DOCUMENTS[kind];
  const hint = (
    <>
      {DOCUMENTS[kind].hint}
      {message && <LendersMessage>{message}</LendersMessage>}
    </>
  );
  const frame = { id: useId(), name: kind, label, hint, error: isUnsent ? NOT_SENT : undefined };

  return (
    <Card>
      <KeepsFocus>
        <FieldFrame {...frame}>
          <FilePicker
            id={frame.id}
            name={kind}
            multiple
            {...describedBy(frame)}
            {...(isNeeded ? { headline: 'Take a photo or choose files' } : ADD_ANOTHER)}
            {...(next && { detail: 'You can add it once the other file has gone.' })}
            {...(next?.kind === kind && { headline: 'Sending…', detail: 'Keep this page open.' })}
            {...(outgoing.some(({ raw }) => raw) && PREPARING)}
            disabled={busy}
            onPick={(files) => send({ type: 'UPLOAD', kind, files })}
          />
        </FieldFrame>
        <ul
          className={styles.files}
          aria-label={sent.length + outgoing.length > 0 ? `${label}: files` : undefined}
          aria-live="polite"
          onClickCapture={pressOnce}
        >
          {sent.map((file) => (
            <SentFileLine key={file.id} {...view} file={file} />
          ))}
          {outgoing.map((one, place) => (
            <FileLine
              key={place}
              name={one.name}
              fault={one.advice ?? (one.isUnsent ? 'Not sent' : undefined)}
            >
              {one === next ? 'On its way' : 'Waiting'}
            </FileLine>
          ))}
        </ul>
        {next?.kind === kind && snapshot.hasTag('slow') && (
          <SlowUpload onCancel={() => send({ type: 'CANCEL' })} />
        )}
        {!busy && outgoing.length > 0 && (
          <FileChoices>
            {isUnsent && (
              <Button variant="secondary" onClick={() => send({ type: 'RESEND', kind })}>
                Try again
              </Button>
            )}
            <Button variant="quiet" onClick={() => send({ type: 'LEAVE_OUT', kind })}>
              Leave it out
            </Button>
          </FileChoices>
        )}
        <div className={styles.news} aria-live="polite">
          {!isNeeded &&
            outgoing.length === 0 &&
            !unreadableFiles(context).some((file) => file.kind === kind) && (
              <Notice tone="success">
                <p>{`${label} received`}</p>
              </Notice>
            )}
        </div>
      </KeepsFocus>
    </Card>
  );
}
