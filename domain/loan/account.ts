import * as field from '../fields.ts';
import { formStep } from './step.ts';

export const account = formStep({
  id: 'account',
  title: 'Account Details',
  heading: 'Account details',
  description: 'Asks for the salary account, and the account that the loan is paid into.',
  fields: {
    income_account_bankcode: field.bank('Salary bank', 'income_bank'),
    income_account_number: field.accountNumber('Salary account number', 'income_account_bankcode'),
    // Misspelt on the wire, and so everywhere.
    preffered_account_bankcode: field.bank('Preferred bank', 'preferred_bank'),
    preferred_account_number: field.accountNumber('Preferred account number', 'preffered_account_bankcode'),
  },
});

/** The tick box only copies one account to the other, so it is not saved. */
export const accountPageFields = {
  ...account.fields,
  same_account: field.optional(field.tickBox('Same as my salary account')),
};
