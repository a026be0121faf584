/** Each form's fields in page order, with the words that the form, its error summary and the preview share. */

export const START_LABELS = {
  firstname: 'First name',
  lastname: 'Last name',
  bvn: 'Bank Verification Number',
  dob: 'Date of birth',
  email: 'Email',
  telephone: 'Phone number',
};

export const PERSONAL_LABELS = {
  title: 'Title',
  gender: 'Gender',
  marital_status: 'Marital status',
  dependants: 'Number of dependants',
  education_level: 'Education level',
  state_of_residence: 'State of residence',
  local_government: 'Local government area',
  house_address: 'House address',
  next_kin_name: 'Next of kin’s full name',
  next_kin_telephone: 'Next of kin’s phone number',
  next_kin_relationship: 'Relationship to you',
  file: 'Your ID',
};

export const EMPLOYMENT_LABELS = {
  employer_name: 'Employer name',
  employer_address: 'Employer address',
  employer_state: 'Employer state',
  employer_city: 'Employer city',
  employment_start_date: 'Employment start date',
  official_email: 'Official email',
  education_level: 'Education level',
  file: 'Work ID',
  net_monthly_income: 'Net monthly income',
  other_obligation: 'Other monthly obligations',
  pay_date: 'Pay day',
  loan_amount: 'Loan amount',
  loan_tenor: 'Loan tenor in months',
};

export const ACCOUNT_LABELS = {
  income_account_bankcode: 'Salary bank',
  income_account_number: 'Salary account number',
  same_account: 'Same as my salary account',
  preffered_account_bankcode: 'Preferred bank',
  preferred_account_number: 'Preferred account number',
};

export const DOCUMENT_LABELS = {
  bank_statement: 'Bank statement',
  passport_photograph: 'Passport photograph',
  utility_bill: 'Utility bill',
};
