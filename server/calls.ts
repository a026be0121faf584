import { sql } from 'drizzle-orm';
import { createAccount } from './accounts/create.ts';
import { login, logout } from './accounts/login.ts';
import { createPaymentAccount } from './accounts/payment.ts';
import { updateAccount } from './accounts/update.ts';
import { requestCode, verifyEmail } from './accounts/verify.ts';
import { acceptOffer, calculate, getOffer } from './applications/offer.ts';
import { getDetails, startApplication } from './applications/start.ts';
import { saveBankAccounts, saveEmployment, savePersonal } from './applications/steps.ts';
import { submit } from './applications/submit.ts';
import { listBanks, lookUpAccountName } from './banks.ts';
import { addDocument, listMissingDocuments } from './documents/calls.ts';
import { receiveMonoEvent } from './documents/statement.ts';
import { anyone, call, type Call } from './http/call.ts';
import { nothing } from './http/input.ts';
import { calculateInvestment, requestInvestment } from './investments/calls.ts';

const health = call({
  method: 'GET',
  path: '/health',
  summary: 'Succeeds while the server can reach its database.',
  guard: anyone,
  input: nothing,
  reply: {},
  async handle({ db }) {
    await db.sql.execute(sql`select 1`);
    return { message: 'The server and its database are up.' };
  },
});

/** The whole API, under /api. */
export const CALLS: readonly Call[] = [
  createAccount,
  updateAccount,
  login,
  requestCode,
  verifyEmail,
  logout,
  createPaymentAccount,

  startApplication,
  getDetails,
  savePersonal,
  saveEmployment,
  getOffer,
  calculate,
  acceptOffer,
  listBanks,
  lookUpAccountName,
  saveBankAccounts,
  submit,

  listMissingDocuments,
  addDocument,
  receiveMonoEvent,

  calculateInvestment,
  requestInvestment,

  health,
];
