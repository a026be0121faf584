/** The loan chart's calls, as HTTP. */
import { fromPromise } from 'xstate';
import * as reply from '../../domain/contract/replies.ts';
import { MARITAL_STATUS } from '../../domain/options.ts';
import type { LoanCalls, OnLoan } from '../../machines/loan/calls.ts';
import { client } from './client.ts';

function loanFields({ loanId, revision }: OnLoan): { loan_id: string | null; revision: number | undefined } {
  return { loan_id: loanId, revision: revision ?? undefined };
}

/** `requestId` stays the same across retries and reloads, so a lost reply never makes a second account. */
export function httpLoanCalls(requestId: () => string): LoanCalls {
  return {
    createAccount: fromPromise(({ input }) =>
      client.post(
        '/user/account/create',
        { ...input, consent: true, request_id: requestId() },
        { reply: reply.createAccountReply },
      ),
    ),
    createPaymentAccount: fromPromise(({ input: { token, applicant } }) =>
      client.post(
        '/user/account/payment/create',
        {
          first_name: applicant.firstname,
          last_name: applicant.lastname,
          bvn: applicant.bvn,
          email: applicant.email,
        },
        { token, reply: reply.doneReply },
      ),
    ),
    correctAccount: fromPromise(({ input: { token, answers, withConsent } }) =>
      client.put(
        '/user/account',
        { ...answers, consent: withConsent || undefined },
        { token, reply: reply.doneReply, isOptional: true },
      ),
    ),
    signIn: fromPromise(({ input: { token, answers } }) =>
      client.post('/user/account/login', answers, { token, reply: reply.signInReply }),
    ),
    emailCode: fromPromise(({ input: { token, email } }) =>
      client.post('/user/account/reset', { email }, { token, reply: reply.doneReply, isOptional: true }),
    ),
    verifyCode: fromPromise(async ({ input: { token, answers, startAfresh, isRetry } }) => {
      const options = { token, reply: reply.signInReply };
      const verified = await client.post(
        '/verifyEmail',
        { ...answers, start_afresh: startAfresh || undefined },
        options,
      );
      if (!isRetry || verified.kind !== 'signedOut') return verified;
      // A code works once. If the try whose reply was lost used it up, that try also set this PIN.
      const signedIn = await client.post(
        '/user/account/login',
        { email: answers.email, pin: answers.pin },
        options,
      );
      return signedIn.kind === 'signedOut' ? verified : signedIn;
    }),
    startApplication: fromPromise(({ input: { token } }) =>
      client.get('/application/start', { token, reply: reply.startReply }),
    ),
    fetchDetails: fromPromise(({ input: { token, loanId } }) =>
      client.get(`/application/details?${new URLSearchParams({ loan_id: loanId ?? '' })}`, {
        token,
        reply: reply.detailsReply,
        isOptional: true,
      }),
    ),
    savePersonal: fromPromise(({ input, signal }) => {
      const { token, answers, code, file } = input;
      const marital_status = MARITAL_STATUS[answers.marital_status_label];
      return client.postMultipart(
        '/application/details/personal',
        { ...answers, marital_status, code: code ?? '', type: 1, ...loanFields(input), file },
        { token, signal, reply: reply.savedReply },
      );
    }),
    saveEmployment: fromPromise(({ input, signal }) =>
      client.postMultipart(
        '/application/details/employment',
        { ...input.answers, type: 2, ...loanFields(input), file: input.file },
        { token: input.token, signal, reply: reply.savedReply },
      ),
    ),
    fetchOffer: fromPromise(({ input: { token, loanId } }) =>
      client.post('/application/details/loan/offer', { loan_id: loanId }, { token, reply: reply.offerReply }),
    ),
    recalculate: fromPromise(({ input: { token, asked } }) =>
      client.post('/application/calculate', asked, { token, reply: reply.calculatedQuote }),
    ),
    acceptOffer: fromPromise(({ input }) =>
      client.post(
        '/application/details/loan/offer/accept',
        { ...input.quote, ...loanFields(input) },
        { token: input.token, reply: reply.savedReply },
      ),
    ),
    saveAccount: fromPromise(({ input }) =>
      client.post(
        '/application/details/account',
        { ...input.answers, ...loanFields(input) },
        { token: input.token, reply: reply.savedReply },
      ),
    ),
    submit: fromPromise(({ input }) =>
      client.post(
        '/application/submit',
        { ...loanFields(input), applicant: input.revision === null ? undefined : input.applicant },
        { token: input.token, reply: reply.submitReply },
      ),
    ),
    fetchDocuments: fromPromise(({ input: { token } }) =>
      client.get('/application/documents', { token, reply: reply.documentsReply }),
    ),
    uploadDocument: fromPromise(({ input: { token, kind, file }, signal }) =>
      client.postMultipart(
        '/application/documents',
        { kind, file },
        { token, signal, reply: reply.documentsReply },
      ),
    ),
  };
}

/** Nobody waits for this: the token has already left the browser, and expires by itself. */
export function revokeToken(token: string): void {
  void client.post('/user/account/logout', {}, { token, reply: reply.doneReply, isOptional: true });
}
