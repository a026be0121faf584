import { use, useCallback, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { bankName } from '../../../domain/banks.ts';
import { normaliseAccountNumber } from '../../../domain/normalise.ts';
import { accountNumberAt, failsNubanCheck } from '../../../domain/nuban.ts';
import { LookupsContext, useBanks, useLoaded } from '../lookups.ts';
import { Notice } from '../parts.tsx';
import { SelectField, TextField } from './fields.tsx';
import styles from './form.module.css';
import type { FieldProps } from './use-answers.ts';

/** A doubt about the number is a warning, never an error: the bank has the last word. */
function AccountCheck({
  bankCode,
  digits,
  bank,
}: {
  bankCode: string;
  digits: string;
  bank: string;
}): ReactNode {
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

export function BankAccountFields({ bank, number }: { bank: FieldProps; number: FieldProps }): ReactNode {
  const banks = useBanks();
  const [bankCode, typed] = useWatch({ control: bank.control, name: [bank.name, number.name] });
  const digits = accountNumberAt(bankCode, normaliseAccountNumber(typed));
  const name = bankName(bankCode, banks);
  // A saved bank stays selectable even when the list that it came from could not be fetched.
  const isListed = bankCode === '' || banks.some(({ code }) => code === bankCode);
  const options = [...banks, ...(isListed ? [] : [{ code: bankCode, name }])];
  return (
    <>
      <SelectField
        {...bank}
        placeholder="Select bank"
        options={options.map(({ code, name }) => ({ value: code, label: name }))}
      />
      <div>
        <TextField {...number} kind="digits" hint="10 digits. For OPay or PalmPay, your phone number." />
        <div className={styles.after} aria-live="polite">
          {bankCode && /^\d{10}$/.test(digits) && (
            <AccountCheck bankCode={bankCode} digits={digits} bank={name} />
          )}
        </div>
      </div>
    </>
  );
}
