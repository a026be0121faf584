/** The exact request behind each call of the loan chart. */
import type { SignedIn } from '../../../domain/contract/replies.ts';
import type { LoanCalls, OnLoan } from '../../../machines/loan/calls.ts';
import { RANDOM_ID } from '../support/expectations.ts';
import type { Endpoints } from '../support/script.ts';
import { request, upload } from '../support/wire.ts';

const MARITAL_STATUS = {
  Single: 'single',
  Married: 'married',
  Divorced: 'divorced',
  Widow: 'divorced',
  Widower: 'divorced',
};

function loan({ loanId, revision }: OnLoan) {
  return { loan_id: loanId, revision: revision ?? undefined };
}

function signedIn({ token, details }: SignedIn) {
  return { access_token: token, ...details };
}

export const endpoints: Endpoints<LoanCalls> = {
  createAccount: {
    request: (answers) =>
      request('POST /user/account/create', null, { ...answers, consent: true, request_id: RANDOM_ID }),
  },
  createPaymentAccount: {
    request: ({ token, applicant: { firstname, lastname, bvn, email } }) =>
      request('POST /user/account/payment/create', token, {
        first_name: firstname,
        last_name: lastname,
        bvn,
        email,
      }),
  },
  correctAccount: {
    request: ({ token, answers, withConsent }) =>
      request('PUT /user/account', token, { ...answers, ...(withConsent && { consent: true }) }),
  },
  signIn: {
    request: ({ token, answers }) => request('POST /user/account/login', token, answers),
    reply: signedIn,
  },
  emailCode: { request: ({ token, email }) => request('POST /user/account/reset', token, { email }) },
  verifyCode: {
    request: ({ token, answers, startAfresh }) =>
      request('POST /verifyEmail', token, { ...answers, ...(startAfresh && { start_afresh: true }) }),
    reply: signedIn,
    // A try whose reply was lost may have used up the code, and then it also set this PIN.
    followUp: ({ token, isRetry, answers: { email, pin } }, { kind }) =>
      isRetry && kind === 'signedOut' && request('POST /user/account/login', token, { email, pin }),
  },
  startApplication: { request: ({ token }) => request('GET /application/start', token) },
  fetchDetails: {
    request: ({ token, loanId }) => request(`GET /application/details?loan_id=${loanId}`, token),
  },
  savePersonal: {
    request: (input, person) =>
      upload('POST /application/details/personal', input.token, {
        ...input.answers,
        ...loan(input),
        marital_status: MARITAL_STATUS[input.answers.marital_status_label],
        code: input.code ?? '',
        type: 1,
        file: input.file ?? person.pickedOn('personal'),
      }),
  },
  saveEmployment: {
    request: (input) =>
      upload('POST /application/details/employment', input.token, {
        ...input.answers,
        ...loan(input),
        type: 2,
        file: input.file,
      }),
  },
  fetchOffer: {
    request: ({ token, loanId }) =>
      request('POST /application/details/loan/offer', token, { loan_id: loanId }),
  },
  recalculate: {
    request: ({ token, asked }) => request('POST /application/calculate', token, asked),
    reply: (result) => ({ result }),
  },
  acceptOffer: {
    request: (input) =>
      request('POST /application/details/loan/offer/accept', input.token, { ...input.quote, ...loan(input) }),
  },
  saveAccount: {
    request: (input) =>
      request('POST /application/details/account', input.token, { ...input.answers, ...loan(input) }),
  },
  submit: {
    request: (input) =>
      request('POST /application/submit', input.token, {
        ...loan(input),
        ...(input.revision !== null && { applicant: input.applicant }),
      }),
  },
  fetchDocuments: { request: ({ token }) => request('GET /application/documents', token) },
  uploadDocument: {
    request: ({ token, kind, file }) => upload('POST /application/documents', token, { kind, file }),
  },
};
