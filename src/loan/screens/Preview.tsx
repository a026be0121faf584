import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Button } from '../../ui/Button.tsx';
import { useBanks } from '../../wizard/lookups.ts';
import { StepActions } from '../../wizard/Actions.tsx';
import { Card, Intro } from '../../wizard/parts.tsx';
import { Facts } from '../../wizard/tables.tsx';
import { accountFacts, applicantFacts, employmentFacts, offerFacts, personalFacts } from '../facts.ts';
import type { LoanView } from '../view.ts';

export function Preview({ snapshot, send }: LoanView): ReactNode {
  const { applicant, application } = snapshot.context;
  const banks = useBanks();
  const busy = snapshot.hasTag('busy');
  const sections = [
    { page: 'review', heading: 'Your details', facts: applicantFacts(applicant) },
    { page: 'personal', heading: 'Personal information', facts: personalFacts(application) },
    { page: 'employment', heading: 'Employment information', facts: employmentFacts(application) },
    { page: 'offer', heading: 'Loan offer', facts: offerFacts(application) },
    { page: 'account', heading: 'Account details', facts: accountFacts(application, banks) },
  ] as const;

  return (
    <>
      <Intro heading="LOAN APPLICATION BREAKDOWN">
        Check everything once more. Nothing is final until you submit.
      </Intro>
      {sections
        // A visitor admitted by a link alone has given this tab no start details.
        .filter(({ facts }) => facts.some(([, value]) => value !== null))
        .map(({ page, heading, facts }) => (
          <Card
            key={page}
            heading={heading}
            action={
              <Button
                variant="quiet"
                aria-label={`Change ${heading.toLowerCase()}`}
                disabled={busy}
                onClick={() => send({ type: 'CHANGE', page })}
              >
                Change
              </Button>
            }
          >
            <Facts facts={facts} />
          </Card>
        ))}
      <p>
        By submitting, you confirm that these answers are true and accept our{' '}
        <Link to="/terms-conditions">terms and conditions</Link>.
      </p>
      <StepActions
        busy={busy}
        onBack={() => send({ type: 'BACK' })}
        next="SUBMIT"
        onNext={() => send({ type: 'SUBMIT' })}
      />
    </>
  );
}
