import { useId, useState, type ReactNode } from 'react';
import { DOCUMENT_KINDS, type DocumentKind } from '../../../domain/options.ts';
import { lender } from '../../../lender.config.ts';
import { Button, ButtonLink } from '../../ui/Button.tsx';
import { describedBy, FieldFrame } from '../../wizard/form/Field.tsx';
import { FilePicker, PREPARING } from '../../wizard/form/FilePicker.tsx';
import { prepareFile } from '../../wizard/form/prepare-file.ts';
import { Actions } from '../../wizard/Actions.tsx';
import { Intro, Notice, SlowUpload, Waiting } from '../../wizard/parts.tsx';
import { DOCUMENT_LABELS } from '../labels.ts';
import type { LoanView } from '../view.ts';

const HINTS: Record<DocumentKind, string> = {
  bank_statement: `The last ${lender.loan.statementMonths} months of your salary account. Your bank’s app can email you a PDF.`,
  passport_photograph: 'A clear, recent photo of your face.',
  utility_bill: 'A recent electricity, water or waste bill for your home.',
};

interface MissingDocumentProps extends LoanView {
  kind: DocumentKind;
  /** The document whose photo is being shrunk. The others wait, as only one can be sent at a time. */
  preparing: DocumentKind | null;
  onPreparing: (kind: DocumentKind | null) => void;
}

function MissingDocument({ kind, preparing, onPreparing, snapshot, send }: MissingDocumentProps): ReactNode {
  const [advice, setAdvice] = useState<string>();
  const frame = { id: useId(), name: kind, label: DOCUMENT_LABELS[kind], hint: HINTS[kind], error: advice };
  const isSending = snapshot.matches({ documents: 'uploading' }) && snapshot.context.uploadingKind === kind;

  async function upload(picked: File): Promise<void> {
    onPreparing(kind);
    const prepared = await prepareFile(picked);
    onPreparing(null);
    setAdvice('advice' in prepared ? prepared.advice : undefined);
    if ('file' in prepared) send({ type: 'UPLOAD', kind, file: prepared.file });
  }

  return (
    <>
      <FieldFrame {...frame}>
        <FilePicker
          id={frame.id}
          name={kind}
          {...describedBy(frame)}
          {...(isSending && { headline: 'Sending…', detail: 'Keep this page open.' })}
          {...(preparing === kind && PREPARING)}
          disabled={snapshot.hasTag('busy') || preparing !== null}
          onPick={(file) => void upload(file)}
        />
      </FieldFrame>
      {isSending && snapshot.matches({ documents: { uploading: 'slow' } }) && (
        <SlowUpload onCancel={() => send({ type: 'CANCEL' })} />
      )}
    </>
  );
}

export function Documents(view: LoanView): ReactNode {
  const { snapshot, send } = view;
  const { documents } = snapshot.context;
  const [preparing, setPreparing] = useState<DocumentKind | null>(null);

  if (snapshot.matches({ documents: 'linkExpired' })) {
    return (
      <>
        <Intro heading="This link no longer works">
          Your application is safe. Sign in with the email that you applied with, and we will give you a new
          link.
        </Intro>
        <Actions>
          <ButtonLink to="/loan-application/$step" params={{ step: 'start-application' }}>
            SIGN IN
          </ButtonLink>
        </Actions>
      </>
    );
  }
  if (snapshot.matches({ documents: 'couldNotLoad' })) {
    return (
      <>
        <Intro heading="We could not load your documents">Check your connection, then try again.</Intro>
        <Actions>
          <Button onClick={() => send({ type: 'RETRY' })}>TRY AGAIN</Button>
        </Actions>
      </>
    );
  }
  if (!documents || snapshot.matches({ documents: 'loading' }))
    return <Waiting>We are checking what we still need.</Waiting>;

  const isComplete = snapshot.matches({ documents: 'complete' });
  return (
    <>
      <Intro heading={isComplete ? 'We have all your documents' : 'Your documents'}>
        {isComplete
          ? `Application ${documents.reference} is complete. We will be in touch once we have checked it.`
          : `We need these to finish application ${documents.reference}. Each is sent as soon as you choose it.`}
      </Intro>
      {DOCUMENT_KINDS.map((kind) =>
        documents.missing.includes(kind) ? (
          <MissingDocument
            key={kind}
            {...view}
            kind={kind}
            preparing={preparing}
            onPreparing={setPreparing}
          />
        ) : (
          <Notice key={kind} tone="success">
            <output>{`${DOCUMENT_LABELS[kind]} received`}</output>
          </Notice>
        ),
      )}
      {isComplete && (
        <Actions>
          <ButtonLink to="/">HOME</ButtonLink>
        </Actions>
      )}
    </>
  );
}
