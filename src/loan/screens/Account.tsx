import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import * as v from 'valibot';
import { accountAnswers } from '../../../domain/forms.ts';
import { BankAccountFields } from '../../wizard/form/BankAccountFields.tsx';
import { CheckboxField } from '../../wizard/form/fields.tsx';
import { Form, Group } from '../../wizard/form/Form.tsx';
import { useAnswers } from '../../wizard/form/use-answers.ts';
import { StepActions } from '../../wizard/Actions.tsx';
import { Intro, Notice } from '../../wizard/parts.tsx';
import type { FormValues } from '../../wizard/typed-answers.ts';
import { ACCOUNT_LABELS } from '../labels.ts';
import type { LoanView } from '../view.ts';

function withPreferredAccount(values: FormValues): unknown {
  const salary = {
    preffered_account_bankcode: values.income_account_bankcode,
    preferred_account_number: values.income_account_number,
  };
  return values.same_account ? { ...values, ...salary } : values;
}

const schema = v.pipe(v.record(v.string(), v.string()), v.transform(withPreferredAccount), accountAnswers);

export function Account(view: LoanView): ReactNode {
  const { snapshot, send } = view;
  const { account, clearedAccount, wereAccountsCleared } = snapshot.context.application;
  const saved = account ?? clearedAccount;
  const wasSame =
    saved &&
    saved.income_account_bankcode === saved.preffered_account_bankcode &&
    saved.income_account_number === saved.preferred_account_number;
  const { field, form, mistakes, submit } = useAnswers(view, {
    keepAs: 'account',
    schema,
    labels: ACCOUNT_LABELS,
    initial: { ...saved, same_account: wasSame ? 'on' : '' },
    hidden: (values) =>
      values.same_account ? ['preffered_account_bankcode', 'preferred_account_number'] : [],
  });
  const isSame = useWatch({ control: form.control, name: 'same_account' }) !== '';

  return (
    <>
      <Intro heading="Account details">Both accounts must be in your own name.</Intro>
      {wereAccountsCleared && (
        <Notice tone="warning">
          {`For your safety, please ${clearedAccount ? 'check' : 'enter'} your bank accounts again now that your email is confirmed.`}
        </Notice>
      )}
      <Form mistakes={mistakes} onSubmit={() => submit((answers) => send({ type: 'SAVE_ACCOUNT', answers }))}>
        <Group legend="Where your salary is paid">
          <BankAccountFields
            bank={field('income_account_bankcode')}
            number={field('income_account_number')}
          />
        </Group>
        <Group legend="Where we should pay the loan">
          <CheckboxField {...field('same_account')} />
          {!isSame && (
            <BankAccountFields
              bank={field('preffered_account_bankcode')}
              number={field('preferred_account_number')}
            />
          )}
        </Group>
        <StepActions busy={snapshot.hasTag('busy')} onBack={() => send({ type: 'BACK' })} />
      </Form>
    </>
  );
}
