import type { ReactNode } from 'react';
import { Button } from '../../ui/Button.tsx';
import { Form } from '../../wizard/form/Form.tsx';
import { useAnswers } from '../../wizard/form/use-answers.ts';
import { Actions } from '../../wizard/Actions.tsx';
import { Card, Intro } from '../../wizard/parts.tsx';
import { Facts } from '../../wizard/tables.tsx';
import { applicantFacts } from '../facts.ts';
import type { LoanView } from '../view.ts';
import { LABELS, schema, StartFields } from './StartFields.tsx';

export function StartAgain({ snapshot, send }: LoanView): ReactNode {
  return (
    <Button variant="quiet" disabled={snapshot.hasTag('busy')} onClick={() => send({ type: 'START_AGAIN' })}>
      Not you? Start again
    </Button>
  );
}

function Corrections(view: LoanView): ReactNode {
  const { snapshot, send } = view;
  const { applicant, needsDetails } = snapshot.context;
  const { field, mistakes, submit } = useAnswers(view, {
    keepAs: 'review',
    schema,
    labels: LABELS,
    initial: { ...applicant, consent: needsDetails ? '' : 'on' },
    checksOn: 'pause',
  });
  return (
    <>
      <Intro heading="Let's get you started">
        {needsDetails
          ? 'Your new account needs these details.'
          : 'Check your details, and correct any that are wrong.'}
      </Intro>
      <Form mistakes={mistakes} onSubmit={() => submit((answers) => send({ type: 'CORRECT', answers }))}>
        <StartFields field={field} asksConsent={needsDetails} />
        <Actions>
          <StartAgain {...view} />
          <Button type="submit" busy={snapshot.hasTag('busy')}>
            CONTINUE
          </Button>
        </Actions>
      </Form>
    </>
  );
}

export function Review(view: LoanView): ReactNode {
  const { snapshot, send } = view;
  if (!snapshot.matches({ review: 'readOnly' })) return <Corrections {...view} />;
  return (
    <>
      <Intro heading="Let's get you started">
        These details cannot be changed here. Contact us if one is wrong.
      </Intro>
      <Card>
        <Facts facts={applicantFacts(snapshot.context.applicant)} />
      </Card>
      <Actions>
        <StartAgain {...view} />
        <Button onClick={() => send({ type: 'CONTINUE' })}>CONTINUE</Button>
      </Actions>
    </>
  );
}
