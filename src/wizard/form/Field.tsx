import type { ReactNode } from 'react';
import { AccountNumberField, BankField } from './bank-fields.tsx';
import { AmountField, CheckboxField, SelectField, TextField } from './controls.tsx';
import { DateField } from './DateField.tsx';
import { DoubtNotice } from './DoubtNotice.tsx';
import { FileField } from './FileField.tsx';
import type { FieldProps } from './use-answers.ts';

interface Extras {
  /** Offered while typing. Any other text is accepted too. */
  suggestions?: readonly string[];
  /** Stands before an amount. */
  symbol?: string;
  /** Stands in for a tick box's label. */
  children?: ReactNode;
}

function Control({ kind, ...props }: FieldProps & Extras): ReactNode {
  switch (kind) {
    case 'choice':
      return <SelectField {...props} />;
    case 'money':
      return <AmountField {...props} />;
    case 'date':
      return <DateField {...props} />;
    case 'bank':
      return <BankField {...props} />;
    case 'accountNumber':
      return <AccountNumberField {...props} />;
    case 'tickBox':
      return <CheckboxField {...props} />;
    case 'file':
      return <FileField {...props} />;
    default:
      return <TextField {...props} kind={kind} />;
  }
}

/** The control for a declared field. A prop given after `field(name)` replaces the declared one. */
export function Field({ asked, ...props }: FieldProps & Extras): ReactNode {
  return (
    <>
      <Control {...props} />
      {asked && <DoubtNotice {...props} asked={asked} />}
    </>
  );
}
