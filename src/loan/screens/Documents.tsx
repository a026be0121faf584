import { useId, useState, type ReactNode } from 'react';
import { DOCUMENT_KINDS, type DocumentKind } from '../../../domain/options.ts';
import { lender } from '../../../lender.config.ts';
import { Button, ButtonLink } from '../../ui/Button.tsx';
import { describedBy, FieldFrame } from '../../wizard/form/Field.tsx';
import { FilePicker } from '../../wizard/form/FilePicker.tsx';
import { prepareFile } from '../../wizard/form/prepare-file.ts';
import { Actions, Intro, Notice, SlowUpload, Waiting } from '../../wizard/parts.tsx';
import { DOCUMENT_LABELS } from '../labels.ts';
import type { LoanView } from '../view.ts';

const HINTS: Record<DocumentKind, string> = {
  bank_statement: `The last ${lender.loan.statementMonths} months of your salary account. Your bank’s app can email you a PDF.`,
  passport_photograph: 'A clear, recent photo of your face.',
  utility_bill: 'A recent electricity, water or waste bill for your home.',
};

function MissingDocument({ kind, snapshot, send }: LoanView & { kind: DocumentKind }): ReactNode {
  const [advice, setAdvice] = useState<string>();
  const frame = { id: useId(), name: kind, label: DOCUMENT_LABELS[kind], hint: HINTS[kind], error: advice };
  const isSending = snapshot.matches({ documents: 'uploading' }) && snapshot.context.uploadingKind === kind;

  async function upload(picked: File): Promise<void> {
    const prepared = await prepareFile(picked);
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
          disabled={snapshot.hasTag('busy')}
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
          <MissingDocument key={kind} {...view} kind={kind} />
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
