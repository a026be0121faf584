/** The answers of each loan form, under their wire names. */
import * as v from 'valibot';
import * as field from './fields.ts';
import { MESSAGES } from './messages.ts';
import { accountNumberAt } from './nuban.ts';
import { EDUCATION_LEVELS, GENDERS, MARITAL_LABELS, RELATIONSHIPS, STATES, TITLES } from './options.ts';

/** An object whose missing keys read as unanswered fields. */
export function form<const Entries extends v.ObjectEntries>(
  entries: Entries,
): v.ObjectSchema<Entries, string> {
  return v.object(entries, MESSAGES.required);
}

export const startAnswers = form({
  firstname: field.personName,
  lastname: field.personName,
  bvn: field.bvn,
  dob: field.dateOfBirth,
  email: field.email,
  telephone: field.phone,
});

export const pinAnswers = form({ email: field.email, pin: field.pin });

export const codeAnswers = form({
  email: field.email,
  otp: field.emailedCode,
  dob: field.date,
  pin: field.pin,
});

export const personalAnswers = form({
  title: field.choice(TITLES),
  gender: field.choice(GENDERS),
  marital_status_label: field.choice(MARITAL_LABELS),
  dependants: field.wholeNumber(0, 9, 'Choose 0 to 9'),
  education_level: field.choice(EDUCATION_LEVELS),
  state_of_residence: field.choice(STATES),
  local_government: field.text(),
  house_address: field.text(field.MAX_LENGTH.address),
  next_kin_name: field.personName,
  next_kin_telephone: field.phone,
  next_kin_relationship: field.choice(RELATIONSHIPS),
});

export const employmentAnswers = form({
  employer_name: field.text(),
  employer_address: field.text(field.MAX_LENGTH.address),
  employer_state: field.choice(STATES),
  employer_city: field.text(),
  employment_start_date: field.pastDate,
  official_email: field.email,
  education_level: field.choice(EDUCATION_LEVELS),
  net_monthly_income: field.amount,
  other_obligation: field.amount,
  pay_date: field.wholeNumber(1, 31, 'Enter a day of the month, from 1 to 31'),
  loan_amount: field.requestedAmount,
  loan_tenor: field.tenor,
});

/** Cuts each account number, named with its bank's field, to the ten digits that the bank knows it by. */
export function withAccountNumbers<Input, Output extends Record<Key, string>, Key extends string>(
  schema: v.GenericSchema<Input, Output>,
  bankFieldOf: readonly (readonly [numberField: Key, bankField: Key])[],
): v.GenericSchema<Input, Output> {
  return v.pipe(
    schema,
    v.rawTransform(({ dataset: { value: answers }, addIssue }) =>
      bankFieldOf.reduce((result, [key, bankField]) => {
        const value = accountNumberAt(answers[bankField], answers[key]);
        if (value.length !== 10) {
          const path = { type: 'object', origin: 'value', input: answers, key, value } as const;
          addIssue({ message: field.ACCOUNT_NUMBER_MESSAGE, path: [path] });
        }
        return { ...result, [key]: value };
      }, answers),
    ),
  );
}

export const accountFields = form({
  income_account_bankcode: field.bankCode,
  income_account_number: field.accountNumber,
  // Misspelt on the wire, and so everywhere.
  preffered_account_bankcode: field.bankCode,
  preferred_account_number: field.accountNumber,
});

export const ACCOUNT_BANK_FIELDS = [
  ['income_account_number', 'income_account_bankcode'],
  ['preferred_account_number', 'preffered_account_bankcode'],
] as const;

export const accountAnswers = withAccountNumbers(accountFields, ACCOUNT_BANK_FIELDS);

export type StartAnswers = v.InferOutput<typeof startAnswers>;
export type PinAnswers = v.InferOutput<typeof pinAnswers>;
export type CodeAnswers = v.InferOutput<typeof codeAnswers>;
export type PersonalAnswers = v.InferOutput<typeof personalAnswers>;
export type EmploymentAnswers = v.InferOutput<typeof employmentAnswers>;
export type AccountAnswers = v.InferOutput<typeof accountAnswers>;

const OFFER_INPUTS = ['net_monthly_income', 'other_obligation', 'loan_amount', 'loan_tenor'] as const;
type OfferInputs = Pick<EmploymentAnswers, (typeof OFFER_INPUTS)[number]>;

/** True when the new answers withdraw an offer that was accepted on the old ones. */
export function changesOffer(before: OfferInputs, after: OfferInputs): boolean {
  return OFFER_INPUTS.some((key) => before[key] !== after[key]);
}
