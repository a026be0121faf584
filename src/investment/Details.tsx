import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { todayInLagos } from '../../domain/dates.ts';
import { investmentDetailsAnswers } from '../../domain/investment-forms.ts';
import { INVESTMENT_TYPES, REPAYMENT_TYPES } from '../../domain/investment.ts';
import { formatNaira } from '../../domain/money.ts';
import { lender } from '../../lender.config.ts';
import { Button } from '../ui/Button.tsx';
import { DateField } from '../wizard/form/DateField.tsx';
import { AmountField, SelectField, type Option } from '../wizard/form/fields.tsx';
import { Form } from '../wizard/form/Form.tsx';
import { useAnswers } from '../wizard/form/use-answers.ts';
import { Actions } from '../wizard/Actions.tsx';
import { Intro } from '../wizard/parts.tsx';
import type { InvestmentView } from './view.ts';

const LABELS = {
  investment_type: 'Investment type',
  amount: 'Amount',
  duration: 'Duration',
  startdate: 'Start date',
  repayment_type: 'Interest payment',
};

const { minAmount, durationsInDays } = lender.investment;
const DURATIONS = durationsInDays.map((days) => ({ value: String(days), label: `${days} days` }));

function optionsOf(labels: Record<string, string>): Option[] {
  return Object.entries(labels).map(([value, label]) => ({ value, label }));
}

export function Details(view: InvestmentView): ReactNode {
  const { field, form, mistakes, submit } = useAnswers(view, {
    keepAs: 'details',
    schema: investmentDetailsAnswers,
    labels: LABELS,
    initial: { startdate: todayInLagos(), ...view.snapshot.context.details },
  });
  const types: Record<string, string> = INVESTMENT_TYPES;
  const isDollar = types[useWatch({ control: form.control, name: 'investment_type' })] === 'Dollar';
  return (
    <>
      <Intro heading="Let's set up your investment">
        You will see what it earns, after tax, before you send us anything.
      </Intro>
      <Form
        mistakes={mistakes}
        onSubmit={() => submit((details) => view.send({ type: 'CALCULATE', details }))}
      >
        <SelectField {...field('investment_type')} options={optionsOf(INVESTMENT_TYPES)} />
        <AmountField
          {...field('amount')}
          symbol={isDollar ? '$' : '₦'}
          hint={isDollar ? 'In US dollars.' : `At least ${formatNaira(minAmount)}.`}
        />
        <SelectField {...field('duration')} placeholder="Select duration of investment" options={DURATIONS} />
        <DateField {...field('startdate')} hint="Today or later." />
        <SelectField
          {...field('repayment_type')}
          options={optionsOf(REPAYMENT_TYPES)}
          hint="When you would like your interest."
        />
        <Actions>
          <Button type="submit">CONTINUE</Button>
        </Actions>
      </Form>
    </>
  );
}
