import type { StartAnswers } from '../../../domain/loan/start.ts';
import { APPLICANT } from '../../../flow/samples/people.ts';
import type { Move } from '../../../flow/moves.ts';
import type { LoanContext } from '../../../machines/loan/context.ts';
import { must } from '../../must.ts';
import type { Fields } from '../../test-server/api-client.ts';
import type { Lender } from './lender.ts';
import { isSameDraft, TestAccount, type Draft } from './account.ts';

/** An outcome that is wanted, and the chart's context while its call is in flight. */
export interface WantedOutcome {
  move: Move;
  context: LoanContext;
}

export interface Arrangement {
  for: RegExp;
  /** It takes an emailed code or the lender's key, which only our own server gives. */
  needsMail?: true;
  arrange(accounts: TestAccounts, wanted: WantedOutcome): Promise<unknown>;
}

/** The test accounts of one path, and which of them is playing the applicant now. */
export class TestAccounts {
  /** The account behind the sample applicant. */
  her: TestAccount | undefined;
  readonly everyone: TestAccount[] = [];
  documentsToken: string | undefined;
  /** The real file behind the one that the request in hand names. */
  fileId: string | undefined;
  codeTries = 0;
  /** The server really carried out the last call that had no answer. */
  wasDone = false;
  /** The fields of the request in hand. */
  sent: Fields | undefined;

  constructor(readonly server: Lender) {}

  newAccount(): TestAccount {
    const account = new TestAccount(this.server);
    this.everyone.push(account);
    return account;
  }

  async #swap(applicant: StartAnswers) {
    this.codeTries = 0;
    return (this.her = await this.newAccount().open(applicant));
  }

  /** The account carries on if it is hers, with these details. */
  async withAccount({
    dob = APPLICANT.dob,
    telephone = APPLICANT.telephone,
    isNew = false,
  } = {}): Promise<TestAccount> {
    const { her } = this;
    const isHers = her?.api.token && !her.isBlank && her.dob === dob && her.telephone === telephone;
    return isHers && !isNew ? her : this.#swap({ ...APPLICANT, dob, telephone });
  }

  /** The account carries on if it holds just this, so an undisturbed path is one applicant from end to end. */
  async withDraft(wanted: Draft): Promise<TestAccount> {
    const held = this.her?.api.token ? await this.her.read() : undefined;
    if (held && isSameDraft(held, wanted)) return must(this.her);
    const her = await this.#swap(wanted.applicant);
    if (wanted.hasApplied) await her.apply();
    await her.start();
    await her.fillIn(wanted, wanted.documents);
    await her.start();
    return her;
  }
}
