/** What the pages about a submitted application show. */
import type { AgreedTerms } from '../../../domain/contract/submitted.ts';
import { todayInLagos } from '../../../domain/dates.ts';
import { DOCUMENT_KINDS } from '../../../domain/options.ts';
import { stillNeeded } from '../../../domain/stages.ts';
import { isOpenToChange, SUBMITTED_ON } from '../../../flow/samples/loan-submitted.ts';
import { ANSWERS } from '../../../flow/samples/people.ts';
import { longDate, shortDate } from '../../../tools/qa/player/forms.ts';
import { HOME } from '../../../tools/qa/player/links.ts';
import { plus } from '../../../tools/qa/player/screens.ts';
import { ADDRESSES } from './addresses.ts';
import * as forms from './boxes.ts';
import { at, costRows, loanOf, naira } from './pages.ts';

const STAGES: Record<string, [name: string, next: string]> = {
  received: ['Received', 'Once we have all your documents'],
  in_review: ['Being checked', 'We are checking your application'],
  needs_documents: ['Documents needed', 'We will carry on as soon as'],
  offered: ['Final offer', 'Nothing is paid until you accept'],
  lapsed: ['Offer lapsed', 'To ask for a new one'],
  approved: ['Approved', 'The money will reach your account'],
  declined: ['Not approved', 'To ask a person to look again'],
  paid_out: ['Paid out', 'We have sent the money'],
  repaid: ['Repaid', 'You have repaid this loan in full'],
  withdrawn: ['Withdrawn', 'You withdrew this application'],
};

const costIn = (terms: AgreedTerms) => costRows(terms, Number(ANSWERS.employment.pay_date), SUBMITTED_ON);

const scheduleIn = (terms: AgreedTerms) =>
  costIn(terms)
    .schedule.map(({ due, repayment }) => shortDate(due) + naira(repayment, 2))
    .join('');

/** Each label, then what was applied for, then what is offered. */
function sideBySide(...both: AgreedTerms[]) {
  const [before, now] = both.map((terms) => [
    `Loan amount\t${naira(terms.loan_amount)}`,
    ...costIn(terms).rows,
  ]);
  return before!.map(
    (row, at) => `${row}${row.startsWith('APR') ? ' (expected)' : ''}\t${now![at]!.split('\t')[1]}`,
  );
}

function repayment(terms: AgreedTerms) {
  const { schedule } = costIn(terms);
  const payment = `${naira(terms.loan_amount)} to your account ending 6785`;
  const each = `You repay ${naira(terms.monthly_repayment)} a month`;
  const period = `from ${longDate(schedule[0]!.due)} to ${longDate(schedule.at(-1)!.due)}.`;
  const next = schedule.find(({ due }) => due >= new Date(todayInLagos()));
  if (!terms.paid_on) return [`We will send ${payment}.`, `${each}, expected ${period}`];
  return [
    `We sent ${payment} on ${longDate(SUBMITTED_ON)}.`,
    `${each}, ${period}`,
    ...(next ? [`Your next repayment, ${naira(next.repayment)}, is due on ${longDate(next.due)}.`] : []),
  ];
}

export const status = at('status', (context) => {
  const {
    submitted: [application],
    has_draft,
  } = context.submitted!;
  const { reference, stage, history, terms, asked, missing, final_offer } = application!;
  const { message } = history.at(-1)!;
  const canWithdraw = isOpenToChange(context);
  const isOpen = canWithdraw && stage !== 'offered';
  const hasLapsed = canWithdraw && !isOpen;
  const needed = [...asked, ...missing].map((kind) => forms.DOCUMENTS[kind]).join(', ');
  const gotTo = /declined|withdrawn/.test(stage) ? history.at(-2)!.stage : stage;
  const done = [
    'Apply',
    ...(/offered|approved|paid/.test(gotTo) ? ['Verify'] : []),
    ...(stage.includes('paid') ? ['Receive Loan'] : []),
  ];
  return {
    heading: 'My application',
    says: [
      loanOf(final_offer?.terms ?? terms),
      ...STAGES[hasLapsed ? 'lapsed' : stage]!,
      `Reference ${reference}`,
      ...(message ? [`Our message to you: ${message}`] : []),
      ...(isOpen ? [`We still need: ${needed}.`] : []),
      ...(/approved|paid_out/.test(stage) ? repayment(terms) : []),
      ...(final_offer
        ? [
            ...sideBySide(terms, final_offer.terms),
            `lapses on ${shortDate(new Date(final_offer.expires_at))}, 12:05`,
          ]
        : []),
      ...(has_draft ? ['You have another application that is not finished.'] : []),
      ...(context.problem ? ['We could not check for news just now'] : []),
    ],
    alsoSays: [
      ...(final_offer ? [`at ${naira(final_offer.terms.monthly_repayment)} a month.`] : []),
      ...(stage === 'paid_out' ? [scheduleIn(terms)] : []),
      ...done.map((step) => `${step} (done)`),
      ...history.map(({ at: moment, stage: one, offer }) => {
        const time = new Date(moment).toLocaleTimeString('en-GB', {
          timeZone: 'Africa/Lagos',
          timeStyle: 'short',
        });
        return `${shortDate(new Date(moment))}, ${time}: ${STAGES[one]![0]}${offer ? ` of ${loanOf(offer.terms)}` : ''}`;
      }),
    ],
    neverSays: [
      ...(isOpen ? [] : ['We still need']),
      ...['Verify', 'Receive Loan'].flatMap((step) => (done.includes(step) ? [] : `${step} (done)`)),
    ],
    links: {
      'Key facts': ADDRESSES.keyFacts,
      ...(isOpen && { 'SEND DOCUMENTS': ADDRESSES.documents }),
      ...(hasLapsed && { 'Your documents': ADDRESSES.documents }),
    },
    offers: [
      ...(canWithdraw ? ['Withdraw'] : []),
      ...(final_offer ? ['DECLINE', 'ACCEPT'] : []),
      'Change your details',
      has_draft ? 'Continue' : 'Start another application',
    ],
  };
});

/** Each answer's state must show that answer, whatever the reply that led there. */
export const answers = Object.fromEntries(
  Object.entries(STAGES).map(([answer, says]) => [
    `status.shown.current.${answer.replace(/_(.)/, (_, letter) => letter.toUpperCase())}`,
    plus(status, { says }),
  ]),
);

export const accepting = at('status', ({ submitted }) => {
  const { terms } = submitted!.submitted[0]!.final_offer!;
  const total = costIn(terms).rows[2]!.split('\t')[1];
  return {
    dialog: 'Accept this offer?',
    says: [
      `You borrow ${loanOf(terms)}, and receive ${naira(terms.loan_amount)}.`,
      `You repay ${naira(terms.monthly_repayment)} a month, which is ${total} in all.`,
    ],
    offers: ['Not yet', 'Yes, accept'],
  };
});

export const declining = at('status', ({ submitted }) => ({
  dialog: 'Decline this offer?',
  says: [`Declining ${loanOf(submitted!.submitted[0]!.final_offer!.terms)} withdraws your application`],
  offers: ['Not yet', 'Yes, decline'],
}));

export const confirming = at('status', ({ submitted }) => ({
  dialog: 'Withdraw this application?',
  says: [`your application for ${loanOf(submitted!.submitted[0]!.terms)}`],
  offers: ['Keep it', 'Yes, withdraw'],
}));

export const keyFacts = at('keyFacts', ({ submitted }) => {
  const { name, reference, final_offer, ...application } = submitted!.submitted[0]!;
  const { terms } = final_offer ?? application;
  return {
    heading: 'Key facts',
    says: [
      `Loan amount\t${naira(terms.loan_amount)}`,
      ...costIn(terms).rows,
      `Applicant\t${name}`,
      `Reference\t${reference}`,
    ],
    alsoSays: [scheduleIn(terms)],
    offers: ['BACK', 'PRINT'],
  };
});

const FAULTS = { damaged: 'This file is damaged', password_needed: 'This PDF' };

export const documents = at('documents', ({ documents: listed, outbox, sentFiles, submitted, session }) => {
  const { reference, takes_files } = listed!;
  const files = (listed!.files ?? []).filter(({ id, problem }) => problem ?? sentFiles[id]);
  // Only someone who is signed in is told.
  const own = submitted?.submitted[0];
  const message = own?.history.findLast(({ by }) => by === 'lender')?.message;
  const standing = [
    ...(own ? [`It stands at: ${STAGES[own.stage]![0]}.`] : []),
    ...(message ? [`Our message to you: ${message}`] : []),
  ];
  const links = { [session ? 'See where it stands' : 'Sign in to see where it stands']: ADDRESSES.status };
  if (takes_files === false)
    return {
      heading: 'We need no more documents',
      says: [...standing, 'takes no more files'],
      links,
      neverSays: ['Take a photo'],
    };
  const needed = stillNeeded(listed!);
  const kinds = [
    ...new Set([...needed, ...DOCUMENT_KINDS, ...[...files, ...outbox].map(({ kind }) => kind)]),
  ];
  const unsettled = [
    ...needed,
    ...[...outbox, ...files.filter(({ id, problem }) => problem && sentFiles[id])].map(({ kind }) => kind),
  ];
  return {
    heading: unsettled.length > 0 ? 'Your documents' : 'We have all your documents',
    sharedAs: 'Documents',
    links,
    alsoSays: [reference],
    neverSays: [
      ...unsettled.map((kind) => `${forms.DOCUMENTS[kind]} received`),
      ...(own ? [] : ['It stands at']),
    ],
    says: [
      ...kinds.map((kind) => forms.DOCUMENTS[kind] + (unsettled.includes(kind) ? '' : ' received')),
      ...standing,
      ...files.map(
        ({ id, problem }) =>
          `${sentFiles[id]?.name ?? 'A file'}\t${problem ? FAULTS[problem] : `Sent ${shortDate(new Date(SUBMITTED_ON))}, 14:05`}`,
      ),
      ...outbox.map(({ name, advice, isUnsent }) => `${name}\t${advice ?? (isUnsent ? 'Not sent' : '')}`),
    ],
    offers: files.flatMap(({ id, kind, problem }) => [
      ...(sentFiles[id] ? [`Take back ${sentFiles[id].name}`] : []),
      ...(sentFiles[id] && problem === 'password_needed' && kind !== 'id' ? ['Check password'] : []),
    ]),
  };
});

export const documentsAtRest = plus(documents, (context) => {
  const { heading, links } = documents(context);
  return { links: { ...(heading !== 'Your documents' && HOME), ...links } };
});
