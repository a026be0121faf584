import { describeLimits } from '../../../domain/investment/limits.ts';
import { MAX_FILE_MB } from '../../../domain/files.ts';
import { formatKobo } from '../../../domain/money.ts';
import { aprPercent } from '../../../domain/pricing.ts';
import { count } from '../../../domain/words.ts';
import { lender } from '../../../lender.config.ts';
import { SMALLEST_LOAN } from '../parts/examples.tsx';
import { SAY } from '../wording.ts';

export const TOPICS = ['Investment', 'Loans', 'Repayments'] as const;

const { loan, policy, contact } = lender;
const example = SMALLEST_LOAN;
const hasFees = example.fees.length > 0;

/** Answers by question, under each topic. */
export const QUESTIONS: Record<(typeof TOPICS)[number], Record<string, string>> = {
  Investment: {
    'What is the least I can invest?': `The minimum investment in a naira note is ${SAY.minInvestment}. A Dollar note runs from ${describeLimits(lender.investment, 'USD')}.`,
    'How long can I invest for?': `The minimum tenor is ${SAY.shortestDuration}. You can choose ${SAY.durations}.`,
    'How much will I earn?': `Up to ${SAY.topRate}. That is a yearly rate, so a shorter note earns its share: the amount, times the rate, times the days, divided by 365. You see the exact figure before you give any personal details.`,
    'When is my interest paid?':
      'Monthly, quarterly, upfront or at maturity, as you choose. To be paid annually, take a one-year note with interest at maturity.',
    'Is my interest taxed?': `Yes. We deduct ${SAY.tax} from the interest accrued. Nothing is deducted from the amount you invested.`,
    'Can I withdraw before maturity?': `Yes, for a fee of ${policy.earlyWithdrawalFeePercent}% of the interest accrued so far. Ask your advisor for the exact figure first.`,
    'What happens when my note matures?': `We contact you about ${count(policy.renewalNoticeDays, 'day')} before, to ask whether you want to renew it or be paid out.`,
    'Can I invest in dollars?':
      'Yes. Choose the Dollar note and enter the amount in US dollars. Your advisor confirms the rate before you fund it.',
  },
  Loans: {
    'Who can apply for a loan?': `Salary earners aged ${policy.minimumAge} or older who live in ${loan.servedState} and whose employment we can verify.`,
    'How much can I borrow?': `From ${SAY.loanRange}, depending on your borrowing capacity and verifiable income. We divide your net monthly income by ${loan.incomeDivisor} and take off your other obligations, and any loan that you have with us: your repayment must fit within what is left.`,
    'What does a loan cost?': `${SAY.loanPrice} For example, ${formatKobo(example.principal)} over ${count(example.months, 'month')} is ${formatKobo(example.instalment)} a month${hasFees ? `, and you receive ${formatKobo(example.received)}` : ''}. The total interest is ${formatKobo(example.interest)} and the total repayable ${formatKobo(example.total)}, which is about ${aprPercent(example).toFixed(2)}% APR. The exact APR depends on how soon your first pay day comes.`,
    'Why is the APR so much higher than the monthly rate?': `${loan.interest === 'reducing' ? 'The APR covers a year, and not a month' : 'Flat interest is charged on the whole amount every month, although you owe less after each repayment. The APR allows for that and covers a year'}. ${hasFees ? 'It counts the fees too. ' : ''}So it is the figure to use when you compare lenders.`,
    'Which documents do I need?': `A bank statement covering ${SAY.statement}, a passport photograph, your staff ID, an ID issued by the federal government and a utility bill. Each can be a PNG, JPEG or PDF of up to ${MAX_FILE_MB} MB.`,
    'Do I need collateral, a guarantor or cheques?': 'No. None of them.',
    'How soon will I get the money?': `A complete application is processed in ${SAY.processing}. If it is approved, the money reaches your bank account within ${SAY.payout}.`,
    'Why do you ask for my BVN?':
      'To confirm that you are who you say you are. A BVN does not let us move money from your account, and we store it encrypted. To see yours, dial *565*0# from the phone number your bank has for you.',
    'Can I stop and finish my application later?':
      'Yes. Your answers are kept as you type. Choose My application on any device, and sign in with your PIN or a code that we email you.',
    'How will I know your answer?':
      'We email you at each change, and My application shows where you stand and anything that we still need.',
    'I did not qualify. What can I do?': `The offer is worked out automatically, so first check the income and obligations you entered. You can also ask a person to review the decision: write to ${contact.email}.`,
  },
  Repayments: {
    'How long do I have to repay?': `You choose from ${SAY.loanTerm}. A longer loan has smaller repayments but costs more in total.`,
    'When is my first repayment due?': `On your first pay day that is at least ${count(loan.firstRepaymentAfterDays, 'day')} after we pay you, and then monthly. If a month is too short to have your pay day, the repayment falls on its last day.`,
    'Will you remind me?': `Yes, ${count(policy.reminderWorkingDays, 'working day')} before each repayment is due.`,
    'What happens if I miss a repayment?': `We try to collect it again within ${count(policy.collectionRetryHours, 'hour')}. After ${count(policy.defaultInterestAfterHours, 'hour')}, the overdue amount bears interest at ${policy.defaultInterestPercent}% plus your borrowing rate. If you expect to miss one, call ${contact.phone} first.`,
    'How do I see my balance?': lender.walletUrl
      ? 'In the e-wallet, where loan and investment customers can monitor repayments, make transfers and view a loan balance. Choose WALLET in the menu.'
      : `My application lists your repayments and their dates. For what you owe today, call ${contact.phone}.`,
    'Can my rate change?': `Only after we have given you ${count(policy.rateChangeNoticeDays, 'day')} of notice.`,
    'What if my statement looks wrong?': `Tell us within ${count(policy.disputeWorkingDays, 'working day')} of receiving it, with the date and amount of the entry, and we will look into it.`,
  },
};
