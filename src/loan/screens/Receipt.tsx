import type { ReactNode } from 'react';
import { formatDate } from '../../../domain/dates.ts';
import type { EarlierApplication, Receipt as Submission } from '../../../domain/contract/application.ts';
import { ButtonAnchor } from '../../ui/Button.tsx';
import { SendButton } from '../../wizard/Actions.tsx';
import { Card, Notice, Reference } from '../../wizard/parts.tsx';
import type { LoanView } from '../view.ts';

const NEW_WINDOW = { target: '_blank', rel: 'noopener noreferrer' };

export function redirectLabel(name: string | null | undefined): string {
  return `Go to ${name || 'Okra'}`;
}

/** Browsers block a window opened by a timer, so every link is here too. */
export function Receipt({ receipt, ...view }: LoanView & { receipt: Submission }): ReactNode {
  const { reference, redirect_url, redirect_name, documents_url } = receipt;
  const dismiss = (
    <SendButton view={view} event="DISMISS" variant="quiet">
      Dismiss
    </SendButton>
  );
  return (
    <Card heading="Application received" action={dismiss}>
      {reference && (
        <Notice tone="success">
          <p>
            Your reference is <Reference>{reference}</Reference>. We are emailing you a copy.
          </p>
        </Notice>
      )}
      <p>Next, we need your bank statement, a passport photograph and a utility bill.</p>
      {redirect_url && (
        <ButtonAnchor href={redirect_url} {...NEW_WINDOW}>
          {redirectLabel(redirect_name)}
        </ButtonAnchor>
      )}
      {documents_url && documents_url !== redirect_url && (
        <ButtonAnchor variant="secondary" href={documents_url} {...NEW_WINDOW}>
          Upload your documents
        </ButtonAnchor>
      )}
    </Card>
  );
}

export function EarlierApplications({ earlier }: { earlier: readonly EarlierApplication[] }): ReactNode {
  return earlier.map(({ reference, submitted_on, documents_url }) => (
    <Notice key={reference} tone="success">
      <p>
        You submitted application <Reference>{reference}</Reference> on {formatDate(submitted_on)}.
      </p>
      {documents_url && <a href={documents_url} {...NEW_WINDOW}>{`Add documents to ${reference}`}</a>}
    </Notice>
  ));
}
