/** Each form's answers, under the labels that a person reads. */
import type * as Answers from '../../../domain/forms.ts';
import type { Wish } from '../../../machines/loan/context.ts';
import { BANK_NAMES, boxes, dateBoxes, figure } from '../support/forms.ts';

const ENTRY_DAYS: Record<number, number> = { 3: 90, 6: 180, 9: 270, 12: 365 };

export const CONSENT = 'I agree that';

export const DOCUMENTS = {
  bank_statement: 'Bank statement',
  passport_photograph: 'Passport photograph',
  utility_bill: 'Utility bill',
};

export function entryBoxes(wish: Wish | null) {
  return boxes({
    'Loan Amount': figure(wish?.amount),
    'Loan Tenor': wish && `${ENTRY_DAYS[wish.months]} days (${wish.months} months)`,
  });
}

export function startBoxes(answers: Partial<Answers.StartAnswers>) {
  return boxes({
    'First name': answers.firstname,
    'Last name': answers.lastname,
    'Bank Verification Number': answers.bvn,
    ...dateBoxes('Date of birth', answers.dob),
    Email: answers.email,
    'Phone number': answers.telephone,
  });
}

export function personalBoxes(answers: Partial<Answers.PersonalAnswers>) {
  return boxes({
    Title: answers.title,
    Gender: answers.gender,
    'Marital status': answers.marital_status_label,
    'Number of dependants': answers.dependants,
    'Education level': answers.education_level,
    'State of residence': answers.state_of_residence,
    'Local government area': answers.local_government,
    'House address': answers.house_address,
    'Next of kin’s full name': answers.next_kin_name,
    'Next of kin’s phone number': answers.next_kin_telephone,
    'Relationship to you': answers.next_kin_relationship,
  });
}

export function employmentBoxes(answers: Partial<Answers.EmploymentAnswers>) {
  return boxes({
    'Employer name': answers.employer_name,
    'Employer address': answers.employer_address,
    'Employer state': answers.employer_state,
    'Employer city': answers.employer_city,
    ...dateBoxes('Employment start date', answers.employment_start_date),
    'Official email': answers.official_email,
    'Education level': answers.education_level,
    'Net monthly income': figure(answers.net_monthly_income),
    'Other monthly obligations': figure(answers.other_obligation),
    'Pay day': answers.pay_date,
    'Loan amount': figure(answers.loan_amount),
    'Loan tenor in months': answers.loan_tenor,
  });
}

export function offerBoxes({ amount, months }: Wish) {
  return { 'Loan amount': figure(amount), 'Loan tenor': `${months} months` };
}

export function accountBoxes(answers: Partial<Answers.AccountAnswers>) {
  return boxes({
    'Salary bank': BANK_NAMES[answers.income_account_bankcode ?? ''],
    'Salary account number': answers.income_account_number,
    'Preferred bank': BANK_NAMES[answers.preffered_account_bankcode ?? ''],
    'Preferred account number': answers.preferred_account_number,
  });
}
