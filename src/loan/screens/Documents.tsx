import { useId, type ReactNode } from 'react';
import {
  ASKABLE_KINDS,
  DOCUMENT_KINDS,
  DOCUMENT_LABELS,
  type DocumentKind,
} from '../../../domain/options.ts';
import { isUndecided, STAGE_WORDS, stillNeeded } from '../../../domain/stages.ts';
import { lender } from '../../../lender.config.ts';
import { Button, ButtonLink } from '../../ui/Button.tsx';
import { describedBy, FieldFrame } from '../../wizard/form/FieldFrame.tsx';
import { FilePicker, PREPARING } from '../../wizard/form/FilePicker.tsx';
import { Actions } from '../../wizard/Actions.tsx';
import { Intro, Notice, SlowUpload, Waiting } from '../../wizard/parts.tsx';
import type { LoanView } from '../view.ts';

const HINTS: Record<DocumentKind, string> = {
  bank_statement: `The last ${lender.loan.statementMonths} months of your salary account. Your bank’s app can email you a PDF.`,
  passport_photograph: 'A clear, recent photo of your face.',
  utility_bill: 'A recent electricity, water or waste bill for your home.',
  id: 'A national ID card, voter’s card, driver’s licence or passport. All of it must be easy to read.',
  work_id: 'Your staff ID card. All of it must be easy to read.',
};

const isUsual = (kind: DocumentKind): boolean => DOCUMENT_KINDS.some((usual) => usual === kind);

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
  const { documents, picks } = snapshot.context;

  if (snapshot.matches({ documents: 'linkExpired' })) {
    return (
      <>
        <Intro heading="This link no longer works">
          Your application is safe. Sign in with the email that you applied with, and we will give you a new
          link.
        </Intro>
        <Actions>
          <ButtonLink to="/loan-application/status">SIGN IN</ButtonLink>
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

  const needed = stillNeeded(documents);
  const isDecided = !isUndecided(documents.stage ?? 'received');
  const kinds = new Set([
    ...(documents.asked ?? []),
    ...ASKABLE_KINDS.filter((kind) => picks[kind]?.file && !isUsual(kind)),
    ...DOCUMENT_KINDS,
  ]);
  const isComplete = snapshot.matches({ documents: 'complete' });
  const [heading, lead] = isDecided
    ? ['We need no more documents', `There is nothing to send for application ${documents.reference}.`]
    : isComplete
      ? ['We have all your documents', `Application ${documents.reference} is complete.`]
      : [
          'Your documents',
          `We need these to finish application ${documents.reference}. Each is sent as soon as you choose it.`,
        ];
  return (
    <>
      <Intro heading={heading}>
        {lead}
        {documents.stage && ` It stands at: ${STAGE_WORDS[documents.stage].name}.`}
      </Intro>
      {Array.from(isDecided ? [] : kinds, (kind) =>
        needed.includes(kind) ? (
          <MissingDocument key={kind} {...view} kind={kind} />
        ) : (
          <Notice key={kind} tone="success">
            <output>{`${DOCUMENT_LABELS[kind]} received`}</output>
          </Notice>
        ),
      )}
      {isComplete && (
        <Actions>
          <ButtonLink to="/" variant="secondary">
            HOME
          </ButtonLink>
          <ButtonLink to="/loan-application/status">See where it stands</ButtonLink>
        </Actions>
      )}
    </>
  );
}
