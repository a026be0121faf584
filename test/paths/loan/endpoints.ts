/** The exact request behind each call of the loan chart. */
import { eachFormStep } from '../../../domain/loan/progress.ts';
import { saveCall, type LoanCalls, type OnLoan, type StepInput } from '../../../machines/loan/calls.ts';
import { LAST_ATTEMPT, RANDOM_ID, NEXT_ATTEMPT } from '../../../tools/qa/player/network.ts';
import type { Endpoints } from '../../../tools/qa/player/script.ts';
import { request } from '../../../tools/qa/player/wire.ts';

const MARITAL_STATUS: Record<string, string> = {
  Single: 'single',
  Married: 'married',
  Divorced: 'divorced',
  Widow: 'divorced',
  Widower: 'divorced',
};

/** What the base API wants beside a step's answers. */
const BESIDE: Record<string, (input: StepInput) => object> = {
  personal: ({ answers, referralCode }) => ({
    marital_status: MARITAL_STATUS[answers.marital_status_label!],
    code: referralCode ?? '',
    type: 1,
  }),
  employment: () => ({ type: 2 }),
};

function loan({ loanId, revision }: OnLoan) {
  return { loan_id: loanId, revision: revision ?? undefined };
}

function changedBy({ answers, saved }: StepInput) {
  const changed = Object.entries(answers).filter(([name, answer]) => saved?.[name] !== answer);
  return saved ? changed.map(([name]) => name).join() : undefined;
}

export const endpoints: Endpoints<LoanCalls> = {
  createAccount: {
    request: ({ answers, resumeKey, referralCode }) =>
      request('POST /user/account/create', null, {
        code: referralCode ?? undefined,
        ...answers,
        resume_key: resumeKey,
        consent: true,
        request_id: RANDOM_ID,
        ...NEXT_ATTEMPT,
      }),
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
    request: ({ token, answers, saved, keep, withConsent }) =>
      request('PUT /user/account', token, {
        ...answers,
        ...NEXT_ATTEMPT,
        applicant: saved,
        keep: keep ?? undefined,
        ...(withConsent && { consent: true }),
      }),
  },
  choosePin: { request: ({ token, pin }) => request('POST /user/account/pin', token, { pin }) },
  signIn: {
    request: ({ token, answers, resumeKey }) =>
      request('POST /user/account/login', token, { ...answers, resume_key: resumeKey }),
  },
  resume: {
    request: ({ answers, resumeKey }) =>
      request('POST /user/account/resume', null, { ...answers, resume_key: resumeKey }),
  },
  emailCode: { request: ({ token, email }) => request('POST /user/account/reset', token, { email }) },
  verifyCode: {
    request: ({ token, answers, choice, resumeKey }) =>
      request('POST /verifyEmail', token, {
        ...answers,
        ...(choice === 'START_AFRESH' && { start_afresh: true }),
        ...(choice === 'CONFIRM_MINE' && { is_mine: true }),
        resume_key: resumeKey,
        request_id: RANDOM_ID,
      }),
  },
  startApplication: { request: ({ token }) => request('GET /application/start', token) },
  fetchDetails: {
    request: ({ token, loanId }) => request('GET /application/details', token, { loan_id: loanId }),
  },
  prepareFile: {},
  ...eachFormStep(
    ({ id, document }) => ({
      request: (input: StepInput) =>
        request(`POST /application/details/${id}${document ? ' form' : ''}`, input.token, {
          ...input.answers,
          ...loan(input),
          ...NEXT_ATTEMPT,
          changed: changedBy(input),
          keep: input.keep ?? undefined,
          ...BESIDE[id]?.(input),
          ...(document && { remove_back: input.back === null || undefined }),
          file: input.file ?? undefined,
          file_back: input.back ?? undefined,
        }),
    }),
    saveCall,
  ),
  fetchOffer: {
    request: ({ token, loanId }) =>
      request('POST /application/details/loan/offer', token, { loan_id: loanId }),
  },
  recalculate: { request: ({ token, asked }) => request('POST /application/calculate', token, asked) },
  acceptOffer: {
    request: (input) =>
      request('POST /application/details/loan/offer/accept', input.token, {
        ...input.quote,
        ...loan(input),
        ...NEXT_ATTEMPT,
        keep: input.keep ?? undefined,
      }),
  },
  submit: {
    request: (input) =>
      request('POST /application/submit', input.token, {
        ...loan(input),
        applicant: input.applicant,
        ...NEXT_ATTEMPT,
      }),
  },
  findOut: { request: ({ token, undo }) => request('POST /find-out', token, { ...LAST_ATTEMPT, undo }) },
  fetchSubmitted: { request: ({ token }) => request('GET /application/submitted', token) },
  withdraw: {
    request: ({ token, reference }) =>
      request('POST /application/withdraw', token, { reference, ...NEXT_ATTEMPT }),
  },
  answerOffer: {
    request: ({ token, reference, offerId, accept }) =>
      request('POST /application/final-offer', token, {
        reference,
        offer_id: offerId,
        accept,
        ...NEXT_ATTEMPT,
      }),
  },
  fetchDocuments: { request: ({ token }) => request('GET /application/documents', token) },
  uploadDocument: {
    request: ({ token, kind, file }) =>
      request('POST /application/documents form', token, { kind, file, ...NEXT_ATTEMPT }),
  },
  givePassword: {
    request: ({ token, id, removalKey, password }) =>
      request('PUT /application/documents/:id', token, {
        id,
        removal_key: removalKey,
        password,
        ...NEXT_ATTEMPT,
      }),
  },
  takeBack: {
    request: ({ token, id, removalKey }) =>
      request('DELETE /application/documents/:id', token, { id, removal_key: removalKey, ...NEXT_ATTEMPT }),
  },
};
