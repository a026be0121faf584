import type { ReactNode } from 'react';
import { ENTRY_TENORS, entryFields } from '../../../domain/loan/start.ts';
import { lender } from '../../../lender.config.ts';
import { Button } from '../../ui/Button.tsx';
import { Field } from '../../wizard/form/Field.tsx';
import { Form } from '../../wizard/form/Form.tsx';
import { useAnswers } from '../../wizard/form/use-answers.ts';
import { Actions } from '../../wizard/Actions.tsx';
import { Intro } from '../../wizard/parts.tsx';
import type { LoanView } from '../view.ts';

export function Entry(view: LoanView): ReactNode {
  const { requestedLoan } = view.snapshot.context;
  const { field, mistakes, submit } = useAnswers(view, {
    fields: entryFields,
    keepAs: 'entry',
    initial: {
      loanAmount: requestedLoan?.amount,
      tenor: ENTRY_TENORS.find(({ months }) => months === requestedLoan?.months)?.days,
    },
    checksOn: 'pause',
  });
  const apply = (): Promise<void> =>
    submit(({ loanAmount, tenor }) => {
      const months = ENTRY_TENORS.find(({ days }) => days === tenor)?.months ?? lender.loan.defaultMonths;
      view.send({ type: 'APPLY', requestedLoan: { amount: loanAmount, months } });
    });
  return (
    <>
      <Intro heading="How much would you like to borrow?">
        You will see your offer and its full cost before you agree to anything.
      </Intro>
      <Form mistakes={mistakes} onSubmit={apply}>
        <Field {...field('loanAmount')} />
        <Field {...field('tenor')} />
        <Actions>
          <Button type="submit">APPLY</Button>
        </Actions>
      </Form>
    </>
  );
}
