/** Screens with words that no sample move brings out. The wording test names any message that needs one. */
import { unknownPrefix } from '../../domain/doubts.ts';
import { FILE_ADVICE } from '../../domain/files.ts';
import { toKobo } from '../../domain/money.ts';
import { shortfallOf } from '../../domain/offer.ts';
import { LOST_IN_RELOAD } from '../../machines/loan/stored.ts';
import type { ExplorerData, Overrides } from '../flow.ts';
import { FINAL_OFFER, REFERENCE } from './loan-submitted.ts';
import { ANSWERS } from './people.ts';

type Moment = ExplorerData['moments'][number];

const asTyped = (answers: object): Overrides['typed'] =>
  Object.fromEntries(Object.entries(answers).map(([name, answer]) => [name, String(answer)]));

const WITH_FEE = {
  interest: 'reducing',
  fees: [{ name: 'Search fee', amount: 2_000 }],
  amount_received: 198_000,
};
const withFiles = { application: { documents: { id: 'id.pdf', work_id: 'work-id.pdf' } } };
const [personal, offer] = ['personal.form.editing', 'offer.shown.ready'];

export const LOAN_MOMENTS: Moment[] = [
  ['start.form.editing', { isOffline: true }],
  ['start.form.receipt', { context: { receipt: { documents_url: '#documents', redirect_url: '#bank' } } }],
  [
    'start.form.receipt',
    {
      context: {
        receipt: { reference: REFERENCE },
        documents: { reference: REFERENCE, takes_files: false, missing: [] },
      },
    },
  ],
  ['opening.alreadyApplied', { context: { earlier: [{ stage: 'paid_out' }] } }],
  ...Object.values(FILE_ADVICE).map((advice): Moment => [
    personal,
    { context: { picks: { personal: { advice } } } },
  ]),
  [personal, { context: { application: { documents: { id: 'id.pdf', id_back: 'back.pdf' } } } }],
  [personal, { context: withFiles, lostFile: 'new-id.jpg' }],
  [
    personal,
    {
      context: withFiles,
      typed: asTyped({
        ...ANSWERS.personal,
        state_of_residence: 'Ogun',
      }),
    },
  ],
  ...['1111', '1234', '1990', '0105', '2580'].map((pin): Moment => [
    'personal.choosingPin.asking',
    { typed: { pin, pin_again: '2581' } },
  ]),
  ...['a..b@example.com', 'ada.@example.com'].map((email): Moment => [
    'start.form.editing',
    { typed: { email } },
  ]),
  [
    'personal.form.doubting',
    { context: { doubts: { next_kin_telephone: unknownPrefix('00000000000', {}) } } },
  ],
  ['preview.checking', { context: { heldFor: [] } }],
  ['preview.checking', { context: { heldFor: ['house_address'] } }],
  ['preview.checking', { context: { application: { employment: { pay_date: 0 } } } }],
  ['preview.submitting', { moves: ['submit.replyLost', 'findOut.done'] }],
  ...['offer', 'status'].map((page): Moment => [
    'findingOut.unknown',
    { context: { unanswered: { page, tries: 1 } } },
  ]),
  ['personal.saving.slow', { percentSent: 40 }],
  ['personal.saving.slow', { percentSent: 100 }],
  [offer, { context: { application: { ceiling: { longer: null, running_repayments: 20_000 } } } }],
  [offer, { context: { application: { employment: { loan_amount: 623_000 }, ceiling: { longer: null } } } }],
  [offer, { config: { loan: { fees: WITH_FEE.fees } } }],
  [offer, { typed: { loan_amount: '900000' } }],
  [offer, { typed: { loan_amount: '400000' }, isUnsent: true }],
  ['account.form.editing', { moves: ['BACK.press', 'ADJUST.amount', 'recalculate.priced', 'BACK.press'] }],
  [
    'offer.notQualified',
    { context: { problem: { reason: shortfallOf(toKobo(90_000), toKobo(5_000), toKobo(15_000)) } } },
  ],
  ['account.form.editing', { context: { application: { wereAccountsCleared: true } } }],
  ...['ADAEZE OKAFOR', null].map((accountName): Moment => [
    'account.form.editing',
    { accountName, typed: asTyped(ANSWERS.account) },
  ]),
  ['keyFacts', { context: { submitted: { submitted: [{ terms: WITH_FEE }] } } }],
  ['keyFacts', { context: { submitted: { submitted: [{ stage: 'declined' }] } } }],
  ['keyFacts', { context: { submitted: { submitted: [{ final_offer: FINAL_OFFER }] } } }],
  [
    'status.shown.current.offered',
    { context: { submitted: { submitted: [{ history: [{ stage: 'approved' }] }] } } },
  ],
  [
    'documents.choosing',
    { context: { outbox: [{ kind: 'bank_statement', name: 'june.pdf', advice: LOST_IN_RELOAD }] } },
  ],
  [
    'documents.choosing',
    { context: { outbox: [{ kind: 'bank_statement', name: 'june.pdf', isUnsent: true }] } },
  ],
  ['documents.choosing', { context: { documents: { asked: ['other'] } } }],
  ['documents.choosing', { context: { documents: { asked: ['work_id'] } } }],
];

const PAY_INTO = { bank: 'Example Bank', name: 'Example Ltd', number: '0123456789' };

export const INVESTMENT_MOMENTS: Moment[] = [
  ['details.editing', { typed: { investment_type: '3', amount: '₦500,000' } }],
  ['done.sent', { config: { investment: { payInto: { NGN: PAY_INTO } } } }],
];
