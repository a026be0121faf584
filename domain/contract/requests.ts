/** What each loan call accepts: a form's answers, plus the fields that travel with them. */
import * as v from 'valibot';
import * as field from '../fields.ts';
import * as forms from '../forms.ts';
import { MESSAGES } from '../messages.ts';
import { DOCUMENT_KINDS, MARITAL_LABELS, MARITAL_STATUS } from '../options.ts';

const { form } = forms;

/** Multipart bodies carry a flag as text. */
const flag = v.pipe(
  v.picklist(['true', 'false']),
  v.transform((value) => value === 'true'),
);
const optionalFlag = v.nullish(v.union([v.boolean(), flag], 'This must be true or false'));

export const requestId = v.nullish(
  v.pipe(field.opaque, v.minLength(16, 'Use 128 random bits, or leave this out')),
);

const loanId = v.pipe(
  v.union([field.opaque, v.pipe(v.number(), v.transform(String))], 'This must be a loan id'),
  v.nonEmpty(MESSAGES.required),
);

const saved = {
  loan_id: loanId,
  revision: v.nullish(field.wholeNumber(0, 2 ** 31 - 1, 'This is not a revision that the server gave')),
};

export const createAccountRequest = form({
  ...forms.startAnswers.entries,
  consent: optionalFlag,
  request_id: requestId,
});

export const updateAccountRequest = form({ ...forms.startAnswers.entries, consent: optionalFlag });
export const loginRequest = forms.pinAnswers;
export const resetRequest = form({ email: field.email });
export const verifyEmailRequest = form({ ...forms.codeAnswers.entries, start_afresh: optionalFlag });

export const loanRequest = form({ loan_id: loanId });

export const personalRequest = v.pipe(
  form({
    ...forms.personalAnswers.entries,
    ...saved,
    marital_status: field.choice(['single', 'married', 'divorced']),
    marital_status_label: v.optional(field.choice(MARITAL_LABELS)),
    code: v.optional(field.opaque),
  }),
  v.forward(
    v.check(
      ({ marital_status, marital_status_label: label }) => !label || MARITAL_STATUS[label] === marital_status,
      'This does not agree with marital_status',
    ),
    ['marital_status_label'],
  ),
  v.transform(({ marital_status, marital_status_label, ...rest }) => ({
    ...rest,
    marital_status_label:
      marital_status_label ??
      ({ single: 'Single', married: 'Married', divorced: 'Divorced' } as const)[marital_status],
  })),
);

export const employmentRequest = form({ ...forms.employmentAnswers.entries, ...saved });

export const calculateRequest = form({ loan_amount: field.amount, loan_tenor: field.tenor });

export const acceptOfferRequest = form({
  ...saved,
  loan_amount: field.loanAmount,
  loan_tenor: field.tenor,
  monthly_repayment: field.amount,
});

export const accountRequest = forms.withAccountNumbers(
  form({ ...forms.accountFields.entries, ...saved }),
  forms.ACCOUNT_BANK_FIELDS,
);

/** `applicant` is the start details as the preview showed them. They have no revision of their own. */
export const submitRequest = form({
  ...saved,
  applicant: v.nullish(v.record(v.string(), field.opaque, 'This must be an object')),
});

export const documentRequest = form({ kind: field.choice(DOCUMENT_KINDS) });

export const accountNameRequest = forms.withAccountNumbers(
  form({ bank_code: field.bankCode, account_number: field.accountNumber }),
  [['account_number', 'bank_code']],
);
