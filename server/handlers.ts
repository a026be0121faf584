import { sql } from 'drizzle-orm';
import * as outside from '../domain/contract/outside.ts';
import { createAccount } from './accounts/create.ts';
import { login, logout } from './accounts/login.ts';
import { createPaymentAccount } from './accounts/payment.ts';
import { updateAccount } from './accounts/update.ts';
import { requestCode, verifyEmail } from './accounts/verify.ts';
import { getDetails } from './applications/details.ts';
import { acceptOffer, calculate, getOffer } from './applications/offer.ts';
import { startApplication } from './applications/start.ts';
import { saveSteps } from './applications/steps.ts';
import { submit } from './applications/submit.ts';
import { listBanks, lookUpAccountName } from './banks.ts';
import { addDocument, listMissingDocuments } from './documents/handlers.ts';
import { receiveMonoEvent } from './documents/statement.ts';
import { anyone, handler, type Handler } from './http/handler.ts';
import { calculateInvestment, requestInvestment } from './investments/handlers.ts';

const health = handler(outside.health, {
  summary: 'Succeeds while the server can reach its database.',
  guard: anyone,
  async handle({ db }) {
    await db.sql.execute(sql`select 1`);
    return { message: 'The server and its database are up.' };
  },
});

/** The whole API, under /api. */
export const HANDLERS: readonly Handler[] = [
  createAccount,
  updateAccount,
  login,
  requestCode,
  verifyEmail,
  logout,
  createPaymentAccount,

  startApplication,
  getDetails,
  ...saveSteps,
  getOffer,
  calculate,
  acceptOffer,
  listBanks,
  lookUpAccountName,
  submit,

  listMissingDocuments,
  addDocument,
  receiveMonoEvent,

  calculateInvestment,
  requestInvestment,

  health,
];
