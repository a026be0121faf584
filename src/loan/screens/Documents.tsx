import { useId, type ReactNode } from 'react';
import { DOCUMENT_KINDS, type DocumentKind } from '../../../domain/options.ts';
import { lender } from '../../../lender.config.ts';
import { Button, ButtonLink } from '../../ui/Button.tsx';
import { describedBy, FieldFrame } from '../../wizard/form/FieldFrame.tsx';
import { FilePicker, PREPARING } from '../../wizard/form/FilePicker.tsx';
import { Actions } from '../../wizard/Actions.tsx';
import { Intro, Notice, SlowUpload, Waiting } from '../../wizard/parts.tsx';
import type { LoanView } from '../view.ts';

const DOCUMENT_LABELS: Record<DocumentKind, string> = {
  bank_statement: 'Bank statement',
  passport_photograph: 'Passport photograph',
  utility_bill: 'Utility bill',
};

const HINTS: Record<DocumentKind, string> = {
  bank_statement: `The last ${lender.loan.statementMonths} months of your salary account. Your bank’s app can email you a PDF.`,
  passport_photograph: 'A clear, recent photo of your face.',
  utility_bill: 'A recent electricity, water or waste bill for your home.',
};

function MissingDocument({ kind, snapshot, send }: LoanView & { kind: DocumentKind }): ReactNode {
  const { uploadKind, picks } = snapshot.context;
  const isThisOne = uploadKind === kind;
  const error = picks[kind]?.advice;
  const frame = { id: useId(), name: kind, label: DOCUMENT_LABELS[kind], hint: HINTS[kind], error };
  const isSending = isThisOne && snapshot.matches({ documents: 'uploading' });

  return (
    <>
      <FieldFrame {...frame}>
        <FilePicker
          id={frame.id}
          name={kind}
          {...describedBy(frame)}
          {...(isSending && { headline: 'Sending…', detail: 'Keep this page open.' })}
          {...(isThisOne && snapshot.hasTag('preparing') && PREPARING)}
          disabled={snapshot.hasTag('busy')}
          onPick={(file) => send({ type: 'UPLOAD', kind, file })}
        />
      </FieldFrame>
      {isSending && snapshot.hasTag('slow') && <SlowUpload onCancel={() => send({ type: 'CANCEL' })} />}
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
          <ButtonLink to="/loan-application/start-application">SIGN IN</ButtonLink>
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
