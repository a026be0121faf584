import { use, useCallback, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { bankName } from '../../../domain/banks.ts';
import { normaliseAccountNumber } from '../../../domain/normalise.ts';
import { accountNumberAt, failsNubanCheck } from '../../../domain/nuban.ts';
import { LookupsContext, useBanks, useLoaded } from '../lookups.ts';
import { Notice } from '../parts.tsx';
import { SelectField, TextField } from './controls.tsx';
import type { ControlProps } from './FieldFrame.tsx';
import styles from './form.module.css';

/** A doubt about the number is a warning, never an error: the bank has the last word. */
function AccountCheck({ bankCode, digits }: { bankCode: string; digits: string }): ReactNode {
  const bank = bankName(bankCode, useBanks());
  const { accountHolder } = use(LookupsContext);
  const holder = useLoaded(
    useCallback(() => accountHolder(bankCode, digits), [accountHolder, bankCode, digits]),
  );
  if (holder?.name) return <Notice tone="success">{`Account name: ${holder.name}`}</Notice>;
  if (holder)
    return <Notice tone="warning">{`${bank} does not know this account number. Please check it.`}</Notice>;
  if (!failsNubanCheck(bankCode, digits)) return null;
  return (
    <Notice tone="warning">{`This does not look like an account number at ${bank}. Check it, and continue if it is right.`}</Notice>
  );
}

export function BankField(props: ControlProps): ReactNode {
  const banks = useBanks();
  const code = useWatch({ control: props.control, name: props.name });
  // A saved bank stays selectable even when the list that it came from could not be fetched.
  const isListed = code === '' || banks.some((bank) => bank.code === code);
  const options = [...banks, ...(isListed ? [] : [{ code, name: bankName(code) }])];
  return <SelectField {...props} options={options.map(({ code, name }) => ({ value: code, label: name }))} />;
}

export function AccountNumberField({ bankField = '', ...props }: ControlProps): ReactNode {
  const [bankCode, typed] = useWatch({ control: props.control, name: [bankField, props.name] });
  const digits = accountNumberAt(bankCode, normaliseAccountNumber(typed));
  return (
    <div>
      <TextField {...props} kind="digits" />
      <div className={styles.after} aria-live="polite">
        {bankCode && /^\d{10}$/.test(digits) && (
          <div>
            <AccountCheck bankCode={bankCode} digits={digits} />
          </div>
        )}
      </div>
    </div>
  );
}
