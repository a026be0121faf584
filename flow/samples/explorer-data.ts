/** What a design review needs of each flow, beyond its chart. All but the moments follow from the declarations. */
import { addDays, todayInLagos } from '../../domain/dates.ts';
import {
  detailsFields,
  detailsRule,
  investmentOf,
  investorPageFields,
} from '../../domain/investment/forms.ts';
import { summaryOf } from '../../domain/investment/returns.ts';
import { ADDRESSES } from '../../domain/loan/addresses.ts';
import { FORM_STEPS } from '../../domain/loan/progress.ts';
import { codeFields, newPinFields, pinFields } from '../../domain/loan/sign-in.ts';
import { entryFields, passwordFields, startPageFields } from '../../domain/loan/start.ts';
import { newPinRule } from '../../domain/pin.ts';
import type { StepDeclaration } from '../../domain/loan/step.ts';
import { ONLY_WHEN, START, STEPS, type StepId } from '../../domain/loan/steps.ts';
import * as mail from '../../domain/mail.ts';
import { STAGES, stillNeeded } from '../../domain/stages.ts';
import { termsOf } from '../../domain/terms.ts';
import { lender } from '../../lender.config.ts';
import { INVESTMENT_STEPS } from '../../domain/investment/steps.ts';
import type { LoanContext } from '../../machines/loan/context.ts';
import type { ExplorerData } from '../flow.ts';
import { happyPath, moveIds } from '../moves.ts';
import { loanFlow } from './loan.ts';
import { FINAL_OFFER, REFERENCE } from './loan-submitted.ts';
import { INVESTMENT_MOMENTS, LOAN_MOMENTS } from './moments.ts';
import { ANSWERS, APPLICANT, SECRETS } from './people.ts';
import { affordable } from './sums.ts';

/** A test that nobody has put into words is read out of its code. */
function conditionOf({ id, condition }: StepDeclaration<StepId>): string | undefined {
  const code = ONLY_WHEN[id]?.toString().replace(/^[^]*?=>/, '');
  const words = code
    ?.replace(/\?\? ?[\w'"]+|\breturn\b|[(){};]/g, '')
    .replace(/\b\d[\d_e]*\b/g, (figure) => Number(figure.replaceAll('_', '')).toLocaleString('en'))
    .replace(/\??\.|_/g, ' ')
    .replace(
      /[<>=!&|]+/g,
      (sign) => ` ${{ '===': 'is', '!==': 'is not', '&&': 'and', '||': 'or' }[sign] ?? sign} `,
    );
  return words && (condition ?? `Only if ${words.replace(/\s+/g, ' ').trim()}`);
}

const LINK = `${lender.siteUrl}/#${ADDRESSES.documents}?token=…`;

/** The one that told of what the status page shows. */
function stageMailsIn(state: string, { submitted }: LoanContext): mail.Mail[] | undefined {
  const [application] = state.startsWith('status.') ? (submitted?.submitted ?? []) : [];
  const change = application?.history.at(-1);
  if (!application || !change) return undefined;
  const standing = { ...application, accountEnding: application.account_ending };
  return [mail.stageMail(lender.siteUrl, APPLICANT.email, standing, change, stillNeeded(application), LINK)];
}

function loanMails(): ExplorerData['mails'] {
  const [site, { email }, reference] = [lender.siteUrl, APPLICANT, REFERENCE];
  const { employment, account } = ANSWERS;
  const loan = affordable(Number(employment.loan_amount), Number(employment.loan_tenor), employment);
  const terms = termsOf(loan, Number(employment.pay_date), todayInLagos());
  const accountEnding = String(account.preferred_account_number).slice(-4);
  const changes = [
    ...STAGES.slice(1).map((stage) => ({ stage, by: 'lender' }) as const),
    { stage: 'withdrawn', by: 'applicant' } as const,
  ];
  return [
    ['start', mail.codeMail(site, email, SECRETS.code)],
    ['recovering', mail.codeMail(site, email, SECRETS.code)],
    ['submitted', mail.receiptMail(site, email, reference, terms, LINK)],
    ['documents', mail.statementFailedMail(email, reference, LINK)],
    ...changes.map(({ stage, by }): ExplorerData['mails'][number] => {
      const documents = stage === 'needs_documents' ? (['id'] as const) : [];
      const message = documents.length > 0 ? '…' : null;
      const offer = stage === 'offered' ? FINAL_OFFER : undefined;
      const inForce = { ...terms, paid_on: stage === 'paid_out' ? todayInLagos() : null };
      return [
        `status.shown.current.${stage.replace(/_(.)/, (_, letter: string) => letter.toUpperCase())}`,
        mail.stageMail(
          site,
          email,
          { reference, terms: inForce, accountEnding },
          { stage, by, message, offer },
          [...documents],
          LINK,
        ),
      ];
    }),
  ];
}

function investmentMails(): ExplorerData['mails'] {
  return (['2', '3'] as const).map((investment_type) => {
    const startdate = addDays(todayInLagos(), 7);
    const details = {
      investment_type,
      amount: 200_000,
      duration: 180,
      startdate,
      repayment_type: '2',
    } as const;
    const request = {
      email: APPLICANT.email,
      reference: 'IN-4T8W2-BHC6N',
      details,
      summary: summaryOf(investmentOf(details)),
    };
    return ['done', mail.investmentMail(request, investment_type === '3')];
  });
}

function loanEntrances(): ExplorerData['entrances'] {
  const usual = moveIds(happyPath(loanFlow));
  const status = [...usual, 'OPEN.standing', 'SIGN_IN.right', 'resume.accepted'];
  const beforePay = usual.slice(0, usual.indexOf('SAVE_EMPLOYMENT.filled'));
  return {
    'offer.notQualified': [
      ...beforePay,
      'SAVE_EMPLOYMENT.lowPay',
      'saveEmployment.saved',
      'fetchOffer.notQualified',
    ],
    signInPage: ['OPEN.status'],
    recovering: ['OPEN.status', 'EMAIL_CODE.ask'],
    'status.shown.current.needsDocuments': [...status, 'fetchSubmitted.askedForStatement'],
    status,
    keyFacts: [...status, 'fetchSubmitted.received', 'OPEN.keyFacts'],
    documents: [...usual, 'OPEN.documents'],
  };
}

const BY_FLOW: Record<string, () => ExplorerData> = {
  loan: () => ({
    steps: [{ state: START.id }, ...STEPS.map((step) => ({ state: step.id, condition: conditionOf(step) }))],
    forms: [
      ...[entryFields, startPageFields, pinFields, codeFields, passwordFields].map((fields) => ({ fields })),
      { fields: newPinFields, rule: newPinRule(APPLICANT.dob) },
      ...FORM_STEPS,
    ],
    entrances: loanEntrances(),
    afterwards: ['status', 'keyFacts', 'documents'],
    moments: LOAN_MOMENTS,
    mails: loanMails(),
    mailsIn: stageMailsIn,
  }),
  investment: () => ({
    steps: INVESTMENT_STEPS.map(({ state }) => ({ state })),
    entrances: {},
    afterwards: [],
    forms: [{ fields: detailsFields, rule: detailsRule }, { fields: investorPageFields }],
    moments: INVESTMENT_MOMENTS,
    mails: investmentMails(),
  }),
};

export function explorerDataOf(flow: string): ExplorerData {
  return BY_FLOW[flow]?.() ?? { steps: [], entrances: {}, afterwards: [], forms: [], moments: [], mails: [] };
}
