/** How each call of the loan chart can end. */
import * as v from 'valibot';
import { ERROR_CODES as CODES } from '../../domain/contract/error-codes.ts';
import type * as Reply from '../../domain/contract/application.ts';
import { FILE_ADVICE } from '../../domain/files.ts';
import { questionsOf } from '../../domain/form.ts';
import { eachFormStep, FORM_STEPS, stepsFor } from '../../domain/loan/progress.ts';
import type { FormStep } from '../../domain/loan/steps.ts';
import { MESSAGES } from '../../domain/messages.ts';
import { toKobo } from '../../domain/money.ts';
import { shortfallOf, type Quote } from '../../domain/offer.ts';
import { lender } from '../../lender.config.ts';
import type { Found } from '../../domain/contract/find-out.ts';
import type { Outcome } from '../../machines/calls.ts';
import { saveCall, type LoanCalls, type Started } from '../../machines/loan/calls.ts';
import type { Application, LoanContext } from '../../machines/loan/context.ts';
import { changesBySaving } from '../../machines/loan/navigation/order.ts';
import { lacksPin } from '../../machines/loan/progress.ts';
import type { OutcomeSamples, Position } from '../flow.ts';
import { accountOutcomes } from './loan-account-outcomes.ts';
import { allOther } from './examples.ts';
import { prepareFile } from './files.ts';
import { documentOutcomes } from './loan-documents.ts';
import { applicantOf, LOAN_ID } from './loan-events.ts';
import {
  CHANGE_FAILURES,
  conflict,
  FAILURES,
  forbidden,
  isOursSignedIn,
  mayBeBasic,
  mayBeOurs,
  rivalAnswers,
  sideChosen,
  STALE_MESSAGE,
  type Answer,
  type At,
} from './loan-server.ts';
import { DOCUMENTS_URL, REFERENCE, SUBMITTED_ON, submittedOutcomes } from './loan-submitted.ts';
import { declined, invalidField, ok, refusal, unsupported } from './outcomes.ts';
import { ANSWERS, LOW_INCOME, secondThought } from './people.ts';
import { affordable, quote, shortestTenorFor } from './sums.ts';

const RECEIPT = {
  reference: REFERENCE,
  redirect_url: DOCUMENTS_URL,
  redirect_name: 'your documents',
  documents_url: DOCUMENTS_URL,
};

function started(label: string, reply: Partial<Started>): Answer<Started> {
  return { label, data: () => ok({ loan_id: LOAN_ID, hasAddedCalls: true, ...reply }), when: isOursSignedIn };
}

/** The first `count` of the applicant's steps are saved, with the loan that she accepted or would have been offered. */
function details(label: string, count: number, more?: Partial<Reply.Details>): Answer<Reply.Details> {
  return {
    label,
    data({ context, done }) {
      const { loan_amount, loan_tenor } = done?.acceptOffer?.application.quote ?? ANSWERS.employment;
      const accepted = affordable(Number(loan_amount), Number(loan_tenor), ANSWERS.employment);
      const steps = stepsFor({ ...ANSWERS, accepted }).slice(0, count);
      const has = (step: string): boolean => steps.some(({ id }) => id === step);
      const kinds = FORM_STEPS.flatMap(({ id, document }) => (has(id) && document) || []);
      return ok({
        loan_id: LOAN_ID,
        revision: (context.application.revision ?? 0) + 4,
        ...eachFormStep(({ id }) => (has(id) ? ANSWERS[id] : null)),
        accepted: has('offer') ? accepted : null,
        documents: Object.fromEntries(kinds.map((kind) => [kind, `${kind}.pdf`])),
        ...more,
      });
    },
    when: isOursSignedIn,
  };
}

const offered: Answer<Reply.Offer> = {
  label: 'A loan is offered',
  isUsual: true,
  when: ({ context }) => context.application.employment?.net_monthly_income !== LOW_INCOME.net_monthly_income,
  data({ context: { application } }) {
    const { employment, accepted } = application;
    const shortest_tenor = shortestTenorFor(employment);
    const months = Math.max(employment?.loan_tenor ?? 0, shortest_tenor);
    const offer = affordable(employment?.loan_amount ?? 0, months, employment);
    const most = affordable(employment?.loan_amount ?? 0, lender.loan.maxMonths, employment).loan_amount;
    const longer = affordable(most, shortestTenorFor(employment, most), employment);
    return ok({ ...offer, shortest_tenor, accepted, longer: most > offer.loan_amount ? longer : null });
  },
};

type Asking = Position<LoanContext, { asked: Quote }>;

function priced({ context, input: { asked } }: Asking): Quote {
  return affordable(asked.loan_amount, asked.loan_tenor, context.application.employment);
}

function isLowered(at: Asking): boolean {
  return priced(at).loan_amount < at.input.asked.loan_amount;
}

const alreadySubmitted = {
  ...refusal(
    'It was submitted in another tab',
    409,
    CODES.alreadySubmitted,
    'This application has already been sent to us.',
  ),
  when: isOursSignedIn,
};

const isRepeat = ({ state }: At): boolean => state === 'opening.gettingReceipt';

const stale = {
  ...refusal('Another tab has saved newer answers', 409, CODES.stale, STALE_MESSAGE, {
    changed: ['house_address'],
  }),
  when: (at: At) => isOursSignedIn(at) && !isRepeat(at),
};

const stepMissing = {
  ...refusal(
    'The server misses an earlier step',
    409,
    CODES.outOfOrder,
    'Please save your employment details first.',
  ),
  when: isOursSignedIn,
};

const changed = refusal(
  'The offer is no longer the same',
  409,
  CODES.offerChanged,
  'These figures are not ones that we can offer now. Please look at your offer again.',
);

const saved: Answer<Reply.Saved> = {
  label: 'The server saves it',
  isUsual: true,
  when: (at) => !sideChosen(at),
  data({ context }) {
    const revision = context.hasAddedCalls ? (context.application.revision ?? 0) + 1 : undefined;
    return ok({ status: 'success', revision });
  },
};

const [FIRST] = FORM_STEPS;

/** The reply brings all that the server holds: the choice after a conflict, or else a change to the first step. */
function caughtUp(theirs: (context: LoanContext) => Partial<Application>): Answer<Reply.Saved> {
  return {
    label: 'The server saves it, and sends what was changed elsewhere',
    when: (at) => isOursSignedIn(at) && (sideChosen(at) !== null || at.context.destination !== FIRST?.id),
    data(at) {
      const [{ context }, keep] = [at, sideChosen(at)];
      const { application, picks, destination } = context;
      const mine = { ...application, ...changesBySaving(context) };
      const first = FIRST && {
        [FIRST.id]: { ...mine[FIRST.id], ...secondThought(FIRST.fields, mine[FIRST.id]) },
      };
      const held = { ...mine, ...(keep === null && first), ...(keep === 'theirs' && theirs(context)) };
      const revision = (application.revision ?? 0) + 2;
      const kind = FORM_STEPS.find(({ id }) => id === destination)?.document;
      const name = picks[destination]?.file?.name;
      const documents = { ...held.documents, ...(kind && name && { [kind]: name }) };
      const forms = eachFormStep(({ id }) => held[id] ?? null);
      const details = { loan_id: LOAN_ID, revision, ...forms, accepted: held.accepted, documents };
      return ok({ status: 'success', revision, details });
    },
  };
}

/** What the other device accepted. */
function rivalLoan({ application }: LoanContext): Quote {
  const taken = [application.accepted, application.quote].map((loan) => loan?.loan_amount);
  const steps = [100, 120, 140].map((count) => lender.loan.minAmount + count * lender.loan.amountStep);
  return quote(steps.find((amount) => !taken.includes(amount)) ?? 0, 12);
}

function saves(
  conflicts: Parameters<typeof conflict>[0],
  theirs: Parameters<typeof caughtUp>[0],
): Record<string, Answer<Reply.Saved>> {
  return {
    saved,
    caughtUp: caughtUp(theirs),
    declined,
    stale: conflict(conflicts),
    alreadySubmitted,
    ...CHANGE_FAILURES,
  };
}

function savesOf(step: FormStep): Record<string, Answer<Reply.Saved>> {
  const { id, fields } = step;
  const [name = '', field] = questionsOf(fields).at(-1) ?? [];
  const [whyNot = MESSAGES.invalidForm] = ['1', '1'.repeat(301)].flatMap(
    (wrong) => (field && v.safeParse(field.rule, wrong).issues?.[0].message) ?? [],
  );
  return {
    ...saves(
      (context) => rivalAnswers(step, context),
      (context) => ({ [id]: { ...context.answers, ...rivalAnswers(step, context) } }),
    ),
    allStale: {
      ...conflict((context) => allOther(fields, context.answers)),
      label: 'Another device has changed every answer',
      isVariant: true,
    },
    ...(fields.file && {
      locked: {
        ...refusal('The ID is a PDF with a password', 422, 'unreadable_file', FILE_ADVICE.password_needed, {
          errors: { file: FILE_ADVICE.password_needed },
        }),
        when: (at) => mayBeOurs(at) && at.context.picks[id]?.file !== undefined,
        isVariant: true,
      },
    }),
    invalid: invalidField(fields[name]?.controlName ?? name, whyNot),
  };
}

function found({ context }: At, was_done: boolean): Outcome<Found> {
  const isCorrected = was_done && context.unanswered?.page === 'startDetails' && context.answers.telephone;
  return ok({
    was_done,
    applicant: isCorrected ? { ...applicantOf(context), telephone: `${context.answers.telephone}` } : null,
  });
}

export const loanOutcomes: OutcomeSamples<LoanCalls, LoanContext> = {
  ...accountOutcomes,
  startApplication: {
    fresh: { ...started('A new application is started', { revision: 0 }), isUsual: true },
    unfinished: started('An unfinished application is found', { revision: 1 }),
    appliedBefore: {
      ...started('An earlier application is found', {
        revision: 0,
        submitted: [
          {
            reference: REFERENCE,
            submitted_on: SUBMITTED_ON,
            documents_url: DOCUMENTS_URL,
            stage: 'received',
          },
        ],
        earlier_answers: ANSWERS,
      }),
      when: (at) => isOursSignedIn(at) && !lacksPin(at.context),
    },
    basic: { ...started('A basic server starts an application', { hasAddedCalls: false }), when: mayBeBasic },
    blank: {
      ...refusal(
        'The account has no details yet',
        409,
        CODES.detailsNeeded,
        'Please tell us your name, BVN and phone number first.',
      ),
      when: mayBeOurs,
    },
    refused: forbidden,
    ...FAILURES,
  },
  fetchDetails: {
    begun: details('Only the first step was saved', 1),
    typed: details('The first step was saved, and more was typed', 1, {
      unsent: { personal: { house_address: '3 Unsent Street' }, employment: { employer_city: 'Ike' } },
    }),
    complete: details('Every step was saved', Infinity),
    cleared: {
      ...details('Every step was saved, and a recovery cleared the bank accounts', Infinity, {
        account: null,
        bank_accounts_cleared: true,
      }),
      isVariant: true,
    },
    nothingNew: {
      label: 'The server holds nothing that this tab lacks',
      data: ({ context: { application } }) =>
        ok({ ...application, loan_id: LOAN_ID, revision: application.revision ?? 0 }),
      when: (at) => at.state === 'opening.catchingUp' && at.context.problem?.errorCode === CODES.outOfOrder,
    },
    submitted: {
      ...alreadySubmitted,
      label: 'It has been submitted',
      when: (at) => isOursSignedIn(at) && at.context.application.accepted !== null,
    },
    unknown: {
      ...refusal(
        'The application is not theirs, or is gone',
        404,
        CODES.unknownLoan,
        'We could not find that application.',
      ),
      when: isOursSignedIn,
    },
    unsupported: { ...unsupported, when: mayBeBasic },
    ...FAILURES,
  },
  prepareFile,
  ...eachFormStep(savesOf, saveCall),
  fetchOffer: {
    offered,
    notQualified: refusal('No loan is affordable', 422, CODES.notQualified, MESSAGES.notQualified, {
      reason: shortfallOf(toKobo(LOW_INCOME.net_monthly_income), 0),
    }),
    stepMissing,
    alreadySubmitted,
    ...FAILURES,
  },
  recalculate: {
    priced: {
      label: 'The lender prices it',
      data: (at) => ok({ result: priced(at) }),
      when: (at) => !isLowered(at),
    },
    lowered: {
      label: 'The lender allows less over that tenor',
      data: (at) => ok({ result: priced(at) }),
      when: isLowered,
    },
    refused: forbidden,
    ...FAILURES,
  },
  acceptOffer: {
    ...saves(
      (context) => ({ ...rivalLoan(context) }),
      (context) => ({ accepted: rivalLoan(context) }),
    ),
    changed,
  },
  submit: {
    taken: { label: 'The server takes the application', isUsual: true, data: () => ok(RECEIPT) },
    already: {
      label: 'It was submitted already, with another phone number',
      data: () => ok({ ...RECEIPT, changed: ['telephone'] }),
      when: isOursSignedIn,
    },
    basic: {
      label: 'A basic server takes it, and names only where to go next',
      data: () => ok({ redirect_url: 'https://statements.example.com/link' }),
      when: ({ context }) => !context.hasAddedCalls,
    },
    linking: {
      label: 'The server takes it, and names a statement-linking service',
      data: () =>
        ok({ ...RECEIPT, redirect_url: 'https://statements.example.com/link', redirect_name: 'Mono' }),
    },
    declined: { ...declined, when: (at) => !isRepeat(at) },
    changed: { ...changed, when: (at) => !isRepeat(at) },
    stale,
    stepMissing: { ...stepMissing, when: stale.when },
    ...CHANGE_FAILURES,
  },
  findOut: {
    done: { label: 'The server did get it', data: (at) => found(at, true) },
    notDone: {
      label: 'The server did not get it, or has taken it back',
      isUsual: true,
      data: (at) => found(at, false),
    },
    unsupported,
    ...FAILURES,
    expired: { ...FAILURES.expired, when: ({ input }) => input.undo !== undefined },
  },
  ...submittedOutcomes,
  ...documentOutcomes,
};
