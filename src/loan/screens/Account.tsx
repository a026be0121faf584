import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import * as v from 'valibot';
import { ruleOf } from '../../../domain/form.ts';
import { account, accountPageFields } from '../../../domain/loan/account.ts';
import { Field } from '../../wizard/form/Field.tsx';
import { Group, StepForm } from '../../wizard/form/Form.tsx';
import { Intro, Notice } from '../../wizard/parts.tsx';
import type { FormValues } from '../../wizard/typed-answers.ts';
import { useStep } from '../use-step.ts';
import type { LoanView } from '../view.ts';

function withPreferredAccount(values: FormValues): unknown {
  const salary = {
    preffered_account_bankcode: values.income_account_bankcode,
    preferred_account_number: values.income_account_number,
  };
  return values.same_account ? { ...values, ...salary } : values;
}

const rule = v.pipe(
  v.record(v.string(), v.string()),
  v.transform(withPreferredAccount),
  ruleOf(account.fields),
);

export function Account(view: LoanView): ReactNode {
  const { application, earlierAnswers } = view.snapshot.context;
  const { clearedAccount, wereAccountsCleared } = application;
  const saved = application.account ?? clearedAccount ?? earlierAnswers.account;
  const wasSame =
    saved &&
    saved.income_account_bankcode === saved.preffered_account_bankcode &&
    saved.income_account_number === saved.preferred_account_number;
  const { field, stepForm } = useStep(
    view,
    { ...account, fields: accountPageFields },
    {
      rule,
      initial: { ...clearedAccount, same_account: wasSame ? 'on' : '' },
      hidden: (values) =>
        values.same_account ? ['preffered_account_bankcode', 'preferred_account_number'] : [],
    },
  );
  const isSame = useWatch(field('same_account')) !== '';

  return (
    <>
      <Intro heading="Account details">Both accounts must be in your own name.</Intro>
      {wereAccountsCleared && !application.account && (
        <Notice tone="warning">
          {`For your safety, please ${clearedAccount ? 'check' : 'enter'} your bank accounts again, since your email was confirmed or changed.`}
        </Notice>
      )}
      <StepForm {...stepForm}>
        <Group legend="Where your salary is paid">
          <Field {...field('income_account_bankcode')} />
          <Field {...field('income_account_number')} />
        </Group>
        <Group legend="Where we should pay the loan">
          <Field {...field('same_account')} />
          {!isSame && (
            <>
              <Field {...field('preffered_account_bankcode')} />
              <Field {...field('preferred_account_number')} />
            </>
          )}
        </Group>
      </StepForm>
    </>
  );
}
