import type { ReactNode } from 'react';
import * as v from 'valibot';
import * as fields from '../../../domain/fields.ts';
import { form } from '../../../domain/forms.ts';
import { formatNaira } from '../../../domain/money.ts';
import { TENORS } from '../../../domain/offer.ts';
import { ENTRY_TENORS } from '../../../domain/options.ts';
import { lender } from '../../../lender.config.ts';
import { Button } from '../../ui/Button.tsx';
import { AmountField, SelectField } from '../../wizard/form/fields.tsx';
import { Form } from '../../wizard/form/Form.tsx';
import { useAnswers } from '../../wizard/form/use-answers.ts';
import { Actions } from '../../wizard/Actions.tsx';
import { Intro } from '../../wizard/parts.tsx';
import type { LoanView } from '../view.ts';

const LABELS = { loanAmount: 'Loan Amount', tenor: 'Loan Tenor' };
const OFFERED = ENTRY_TENORS.filter(({ months }) => TENORS.includes(months));
const OPTIONS = OFFERED.map(({ days, months }) => ({
  value: String(days),
  label: `${days} days (${months} months)`,
}));

const schema = v.pipe(
  form({ loanAmount: fields.requestedAmount, tenor: fields.choice(OPTIONS.map(({ value }) => value)) }),
  v.transform(({ loanAmount, tenor }) => ({
    amount: loanAmount,
    months: OFFERED.find(({ days }) => String(days) === tenor)?.months ?? lender.loan.defaultMonths,
  })),
);

export const LOAN_RANGE = `From ${formatNaira(lender.loan.minAmount)} to ${formatNaira(lender.loan.maxAmount)}.`;

export function Entry(view: LoanView): ReactNode {
  const { wish } = view.snapshot.context;
  const { field, mistakes, submit } = useAnswers(view, {
    keepAs: 'entry',
    schema,
    labels: LABELS,
    initial: { loanAmount: wish?.amount, tenor: OFFERED.find(({ months }) => months === wish?.months)?.days },
    checksOn: 'pause',
  });
  return (
    <>
      <Intro heading="How much would you like to borrow?">
        You will see your offer and its full cost before you agree to anything.
      </Intro>
      <Form mistakes={mistakes} onSubmit={() => submit((wish) => view.send({ type: 'APPLY', wish }))}>
        <AmountField {...field('loanAmount')} hint={LOAN_RANGE} />
        <SelectField {...field('tenor')} placeholder="Select duration of loan" options={OPTIONS} />
        <Actions>
          <Button type="submit">APPLY</Button>
        </Actions>
      </Form>
    </>
  );
}
