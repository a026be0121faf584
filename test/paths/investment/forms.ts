/** Each form's answers, under the labels that a person reads. */
import type { InvestmentDetails, Investor } from '../../../domain/investment-forms.ts';
import { BANK_NAMES, boxes, dateBoxes, figure } from '../support/forms.ts';

const TYPES = { 1: 'Flexible', 2: 'Fixed', 3: 'Dollar' };
const PAYMENTS = { 1: 'Monthly', 2: 'Quarterly', 3: 'At Maturity', 4: 'Upfront' };

export function detailsBoxes(details: InvestmentDetails | null) {
  return boxes({
    'Investment type': details && TYPES[details.investment_type],
    Amount: figure(details?.amount),
    Duration: details && `${details.duration} days`,
    ...(details && dateBoxes('Start date', details.startdate)),
    'Interest payment': details && PAYMENTS[details.repayment_type],
  });
}

export function investorBoxes(investor: Partial<Investor>) {
  return boxes({
    Title: investor.title,
    Gender: investor.gender && { male: 'Male', female: 'Female' }[investor.gender],
    'First name': investor.firstname,
    'Last name': investor.lastname,
    Email: investor.email,
    'Phone number': investor.telephone,
    'Referral code': investor.referral,
    Bank: BANK_NAMES[investor.bankcode ?? ''],
    'Account number': investor.accountnumber,
    'Bank Verification Number': investor.bvn,
    'Type of ID': investor.valid_id_type,
  });
}
