import { isDeepStrictEqual } from 'node:util';
import { accountRequest, employmentRequest, personalRequest } from '../../domain/contract/requests.ts';
import { changesOffer } from '../../domain/forms.ts';
import { signedIn } from '../accounts/sessions.ts';
import { call } from '../http/call.ts';
import { json } from '../http/input.ts';
import { multipart } from '../http/multipart.ts';
import { bankAccountsOf, savedStep, sealBankAccounts } from './draft.ts';
import { savedReply, saveStep } from './save.ts';

export const savePersonal = call({
  method: 'POST',
  path: '/application/details/personal',
  summary: 'Save the personal details. `file`, the ID, may be left out once one is stored.',
  guard: signedIn,
  input: multipart(personalRequest),
  reply: savedReply,
  async handle(services, { fields: { loan_id, revision, code, ...personal }, file }, session) {
    return {
      message: 'Your personal details are saved.',
      revision: await saveStep(services, session, {
        step: 'personal',
        loanId: loan_id,
        basedOn: revision,
        document: { kind: 'id', upload: file },
        isRepeatOf: (draft) => isDeepStrictEqual(draft.personal, personal) && (!code || code === draft.code),
        // Coming back without the link does not take the credit from whoever referred the applicant.
        changesTo: (draft) => ({ personal, code: code || draft.code }),
      }),
    };
  },
});

export const saveEmployment = call({
  method: 'POST',
  path: '/application/details/employment',
  summary: 'Save the employment details, with the work ID as `file`. New figures withdraw an accepted offer.',
  guard: signedIn,
  input: multipart(employmentRequest),
  reply: savedReply,
  async handle(services, { fields: { loan_id, revision, ...employment }, file }, session) {
    return {
      message: 'Your employment details are saved.',
      revision: await saveStep(services, session, {
        step: 'employment',
        loanId: loan_id,
        basedOn: revision,
        document: { kind: 'work_id', upload: file },
        isRepeatOf: (draft) => isDeepStrictEqual(draft.employment, employment),
        changesTo(draft) {
          savedStep(draft, 'personal');
          const isWithdrawn = draft.employment && changesOffer(draft.employment, employment);
          return { employment, accepted: isWithdrawn ? null : draft.accepted };
        },
      }),
    };
  },
});

export const saveBankAccounts = call({
  method: 'POST',
  path: '/application/details/account',
  summary: 'Save the salary account and the account that the loan is paid into.',
  guard: signedIn,
  input: json(accountRequest),
  reply: savedReply,
  async handle(services, { loan_id, revision, ...answers }, session) {
    const { vault } = services;
    return {
      message: 'Your account details are saved.',
      revision: await saveStep(services, session, {
        step: 'account',
        loanId: loan_id,
        basedOn: revision,
        isRepeatOf: (draft) =>
          Boolean(draft.accepted) && isDeepStrictEqual(bankAccountsOf(vault, draft), answers),
        changesTo(draft) {
          savedStep(draft, 'accepted');
          return { account: sealBankAccounts(vault, draft, answers) };
        },
      }),
    };
  },
});
