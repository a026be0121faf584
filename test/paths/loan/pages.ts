/** What each page of the loan wizard shows, whichever of its states the chart is in. */
import * as v from 'valibot';
import { questionsOf, type Answers, type Fields } from '../../../domain/form.ts';
import type { Page } from '../../../domain/loan/addresses.ts';
import { applies, FORM_STEPS, stepsFor } from '../../../domain/loan/progress.ts';
import { entryFields, startFields } from '../../../domain/loan/start.ts';
import type { FormStep } from '../../../domain/loan/steps.ts';
import type { Quote } from '../../../domain/offer.ts';
import { DOCUMENT_KINDS } from '../../../domain/options.ts';
import { stillNeeded } from '../../../domain/stages.ts';
import { shortestTenorFor } from '../../../flow/samples/sums.ts';
import { lender } from '../../../lender.config.ts';
import type { LoanContext, RequestedLoan } from '../../../machines/loan/context.ts';
import { hasReached } from '../../../machines/loan/progress.ts';
import { accountNotice } from '../../../tools/qa/player/banks.ts';
import { costOf } from '../../../tools/qa/player/figures.ts';
import { boxes, figure, longDate, required, rows, shortDate } from '../../../tools/qa/player/forms.ts';
import { PRIVACY } from '../../../tools/qa/player/links.ts';
import { fileWords, type Look } from '../../../tools/qa/player/screens.ts';
import type { Form, Screen } from '../../../tools/qa/player/script.ts';
import { ADDRESSES } from './addresses.ts';
import * as forms from './boxes.ts';

export type Content = Omit<Screen, 'route' | 'query'>;
type LoanLook = Look<LoanContext>;

const STEP_BUTTONS = ['BACK', 'CONTINUE'];
export const START_AGAIN = 'Not you? Start again';

export const STANDING = { 'See where it stands': ADDRESSES.status };

export const naira = (amount: number | undefined, decimals?: number) => `₦${figure(amount, decimals)}`;
const RANGE = `From ${naira(lender.loan.minAmount)} to ${naira(lender.loan.maxAmount)}.`;

function progressOf(page: Page, context: LoanContext): Screen['progress'] {
  const steps = [{ id: 'start', title: 'Start Application' } as const, ...stepsFor(context.application)];
  const at = steps.findIndex(({ id }) => id === page.replace('startDetails', 'start'));
  if ((at < 0 && page !== 'preview') || (page === 'start' && context.receipt)) return undefined;
  const open = steps.filter(({ id }, index) => index !== at && (id === 'start' || hasReached(context, id)));
  return [at < 0 ? 'Check and submit' : `Step ${at + 1} of ${steps.length}`, open.map(({ title }) => title)];
}

export function submittedWords({ earlier }: LoanContext) {
  return earlier.map(({ reference, submitted_on }) => `${reference} on ${longDate(submitted_on)}`);
}

export function documentLinks({ earlier }: LoanContext) {
  return Object.fromEntries(
    earlier.map(({ reference, documents_url }) => [`Add documents to ${reference}`, documents_url!]),
  );
}

/** With no page named, the address stays that of the page underneath. */
export function at(page: Page | null, content: Content | ((context: LoanContext) => Content)): LoanLook {
  return (context) => ({
    route: ADDRESSES[page ?? context.destination],
    query: {
      reference: (page ?? context.destination) === 'keyFacts' && context.session ? context.reference : null,
      code: context.referralCode,
      returncustomer: context.returnCustomer,
    },
    canSignOut: Boolean(context.session ?? context.receipt),
    progress: progressOf(page ?? context.destination, context),
    ...(typeof content === 'function' ? content(context) : content),
  });
}

export function loanOf(quote: Quote | null) {
  return `₦${figure(quote?.loan_amount)} over ${quote?.loan_tenor} months`;
}

export const entry = at('entry', ({ requestedLoan }) => ({
  heading: 'How much would you like to borrow?',
  alsoSays: [RANGE],
  offers: ['APPLY'],
  form: {
    keptAs: 'entry',
    fields: entryFields,
    holds: forms.entryBoxes(requestedLoan),
    blank: required('Loan Amount', 'APPLY'),
  },
}));

function receiptOf({ receipt, documents }: LoanContext): Content {
  if (!receipt) return { neverSays: ['Application received'], says: [] };
  const { reference, email, redirect_name = 'Okra', redirect_url, documents_url } = receipt;
  // A link may have opened the documents of another application.
  const needed = documents && documents.reference === reference ? stillNeeded(documents) : DOCUMENT_KINDS;
  const ways = {
    [`Go to ${redirect_name}`]: redirect_url!,
    ...(documents_url && redirect_url !== documents_url && { 'Upload your documents': documents_url }),
  };
  return {
    says: [
      ...(receipt.changed?.length ? ['It had already been submitted, so we do not have'] : []),
      ...(reference ? [`Your reference is ${reference}. We are emailing a copy to ${email ?? 'you'}.`] : []),
      needed.length > 0
        ? `Next, we need: ${needed.map((kind) => forms.DOCUMENTS[kind]).join(', ')}.`
        : documents?.takes_files === false
          ? 'We need no more documents.'
          : 'We have all your documents.',
    ],
    links: { ...(documents_url && STANDING), ...(needed.length > 0 && ways) },
  };
}

export const start = at('start', (context) => ({
  ...receiptOf(context),
  heading: "Let's get you started",
  offers: context.receipt ? [...STEP_BUTTONS, 'Dismiss'] : STEP_BUTTONS,
  alsoSays: [`We lend to salary earners who live in ${lender.loan.servedState}.`],
  links: { ...PRIVACY, ...receiptOf(context).links },
  form: {
    keptAs: 'start',
    fields: startFields,
    holds: boxes(startFields, context.applicant),
    blank: required('Last name'),
  },
}));

export const startDetails = at('startDetails', ({ applicant, needsDetails }) => ({
  heading: "Let's get you started",
  offers: [START_AGAIN, 'CONTINUE'],
  links: needsDetails ? PRIVACY : {},
  form: {
    keptAs: 'startDetails',
    fields: startFields,
    holds: boxes(startFields, applicant),
    omits: () => (needsDetails ? [] : [forms.CONSENT]),
    blank: required('Last name'),
  },
}));

/** Nothing is asked twice. */
const PREFILLED: Record<string, (context: LoanContext) => Answers | null | undefined> = {
  employment: ({ requestedLoan }) => ({
    loan_amount: requestedLoan?.amount,
    loan_tenor: requestedLoan?.months,
  }),
  account: ({ application }) => application.clearedAccount,
};

const ALSO: Record<string, (context: LoanContext) => Content> = {
  personal: (context) => ({
    alsoSays: [
      ...(context.applicant.email
        ? [`${context.applicant.firstname} ${context.applicant.lastname}, ${context.applicant.email}`]
        : []),
      ...(context.session?.isEmailConfirmed === false ? ['We emailed you a code'] : []),
      ...(context.earlier.length > 0 && !context.application.personal
        ? ['We have filled in your last answers']
        : []),
    ],
    neverSays: context.session?.isEmailConfirmed === false ? [] : ['We emailed you a code'],
    links: { ...(context.session?.isEmailConfirmed === false && { 'confirm your email': ADDRESSES.verify }) },
  }),
  employment: () => ({ alsoSays: [RANGE] }),
};

const REACTS: Record<string, (context: LoanContext) => Form['reacts']> = {
  personal: () => (shown) => {
    const isElsewhere = !['', lender.loan.servedState].includes(shown['State of residence']!);
    return { alsoSays: isElsewhere ? ['so you can still apply, but we may not be able to lend'] : [] };
  },
  account:
    ({ session, hasAddedCalls }) =>
    (shown) => ({
      alsoSays: ['Salary', 'Preferred'].flatMap((which) =>
        accountNotice(
          shown[`${which} bank`],
          shown[`${which} account number`],
          session !== null && hasAddedCalls,
        ),
      ),
    }),
};

/** A step's heading is its title as a sentence. */
export function formStep({ id, title, fields, document = '' }: FormStep) {
  const typedIn = questionsOf(fields).find(
    ([, { kind, options, rule }]) =>
      !options && !['bank', 'date', 'tickBox'].includes(kind) && !v.is(rule, ''),
  );
  const saved = (context: LoanContext) => ({
    ...context.earlierAnswers[id],
    ...JSON.parse(JSON.stringify(PREFILLED[id]?.(context) ?? {})),
    ...context.application[id],
  });
  return at(id, (context) => ({
    ...ALSO[id]?.(context),
    heading: title.charAt(0) + title.slice(1).toLowerCase(),
    offers:
      id === 'personal' && context.applicant.email
        ? ['Correct these details', 'Not you?', ...STEP_BUTTONS]
        : STEP_BUTTONS,
    says: [
      ...fileWords(context.picks[id], context.application.documents[document]),
      ...fileWords(
        context.picks[`${id}_back`],
        context.picks[`${id}_back`]?.isRemoved ? null : context.application.documents[`${document}_back`],
      ),
    ],
    form: {
      keptAs: id,
      fields,
      reacts: REACTS[id]?.(context),
      holds:
        id === 'account'
          ? forms.accountBoxes(
              context.application.account ??
                context.application.clearedAccount ??
                context.earlierAnswers.account,
            )
          : boxes(fields, saved(context)),
      omits: forms.hiddenAccountBoxes,
      blank: typedIn && required(typedIn[1].label),
    },
  }));
}

export function costRows(quote: Quote, payDay: number | undefined, payout?: string) {
  const { interest, total, apr, schedule } = costOf(quote, payDay, payout);
  const rows = [
    `Monthly repayment\t${naira(quote.monthly_repayment)}`,
    `Total interest\t${naira(interest)}`,
    `Total repayable\t${naira(total)}`,
    `APR\t${apr}%`,
  ];
  return { rows, schedule };
}

export function offerForm({ application: { ceiling, employment } }: LoanContext, loan: RequestedLoan): Form {
  const { minMonths, amountStep } = lender.loan;
  const tooShort = Array.from(
    { length: shortestTenorFor(employment) - minMonths },
    (_, at) => minMonths + at,
  );
  return {
    holds: forms.offerBoxes(loan),
    reacts: () => ({
      closed: { 'Loan tenor': tooShort.map((months) => `${months} months`) },
      ranges: {
        'Loan amount slider': [
          0,
          ceiling!.loan_amount,
          amountStep,
          Math.min(loan.amount, ceiling!.loan_amount),
        ],
      },
    }),
  };
}

export const offer = at('offer', (context) => {
  const { ceiling, quote, employment } = context.application;
  const isAsAsked =
    ceiling!.loan_amount >= employment!.loan_amount! && ceiling!.loan_tenor <= employment!.loan_tenor!;
  const { longer } = ceiling!;
  const { rows, schedule } = costRows(quote!, employment?.pay_date);
  return {
    heading: 'Congratulations, You have been pre-approved for a loan.',
    offers: [...(longer ? [`take ${loanOf(longer)}`] : []), ...STEP_BUTTONS],
    says: [`We can offer you up to ${loanOf(ceiling)}`, ...rows],
    alsoSays: [
      longer
        ? `. Or take ${loanOf(longer)}`
        : isAsAsked
          ? 'You can take less'
          : 'That is the closest we can get',
      ...(isAsAsked
        ? []
        : [`You asked for ${naira(employment!.loan_amount!)} over ${employment!.loan_tenor} month`]),
      `${loanOf(quote)}Interest is a flat`,
      schedule
        .map(({ due, repayment, left }) => shortDate(due) + naira(repayment, 2) + naira(left, 2))
        .join(''),
    ],
    form: offerForm(context, { amount: quote!.loan_amount, months: quote!.loan_tenor }),
  };
});

export function fieldsBehind({ destination }: LoanContext): Fields {
  return destination === 'startDetails'
    ? startFields
    : (FORM_STEPS.find(({ id }) => id === destination)?.fields ?? {});
}

/** Each answer's label, then this tab's, then the other's. */
export function differences(context: LoanContext) {
  const { destination, application, answers, problem } = context;
  const theirs = problem!.conflicts!;
  if (destination === 'offer') {
    const both = [application.quote!, theirs as unknown as Quote];
    return [
      ['Loan', ...both.map(loanOf)].join('\t'),
      ['Monthly repayment', ...both.map((one) => naira(one.monthly_repayment))].join('\t'),
    ];
  }
  return Object.keys(theirs).map((name) => {
    const field = { [name]: { ...fieldsBehind(context)[name]!, isUnlisted: undefined } };
    const other = rows(field, theirs)[0]!.slice(field[name]!.label.length);
    return `${rows(field, answers)[0]}${other}`;
  });
}

export const preview = at('preview', ({ heldFor, applicant, application }) => {
  const { accepted, documents } = application;
  const { rows: cost, schedule } = costRows(accepted!, application.employment?.pay_date);
  const steps = FORM_STEPS.filter(({ id }) => applies(id, application));
  return {
    heading: 'LOAN APPLICATION BREAKDOWN',
    offers: ['BACK', 'SUBMIT'],
    links: { 'terms and conditions': '/terms-conditions' },
    says: [
      ...(heldFor?.length === 0 ? ['Not submitted yet. Check your answers'] : []),
      ...(heldFor?.length
        ? [
            'Not submitted yet. These were changed elsewhere: House address.',
            `${application.personal?.house_address} Changed`,
          ]
        : []),
      `Loan amount\t${naira(accepted?.loan_amount)}`,
      `Loan tenor\t${accepted?.loan_tenor} months`,
      ...cost,
      `Interest rate\t${lender.loan.monthlyRatePercent}% a month, flat`,
    ],
    alsoSays: [
      `you apply for ${loanOf(accepted!)}`,
      `First repayment${longDate(schedule[0]!.due)} (expected)Last repayment${longDate(schedule.at(-1)!.due)}`,
      ...rows(startFields, applicant),
      ...steps.flatMap(({ id, fields }) => rows(fields, application[id]!)),
      ...steps.flatMap(({ fields, document = '' }) =>
        documents[document] ? fields.file!.label + documents[document] : [],
      ),
      ...steps.flatMap(({ fields, document = '' }) =>
        documents[`${document}_back`] ? fields.file_back!.label + documents[`${document}_back`] : [],
      ),
    ],
    neverSays: [
      ...(heldFor ? [] : ['Not submitted yet']),
      ...(heldFor?.length ? [] : ['Changed']),
      ...FORM_STEPS.flatMap(({ id, heading }) => (applies(id, application) ? [] : heading)),
    ],
  };
});

export function waiting(page: Page | null) {
  return at(page, { heading: 'Please wait...', isBusy: true });
}
