/** A state for each answer that the lender can give. With several applications, it is that of the one that leads the page. */
import { answerTo, offersFirst, type Answer } from '../../../domain/final-offer.ts';
import { STAGE_WORDS } from '../../../domain/stages.ts';
import { implement } from '../chart.ts';

export const forAnswers = implement({
  guards: {
    answerIs({ context }, answer: Answer) {
      const [leading] = offersFirst(context.submitted?.submitted ?? []);
      return leading !== undefined && answerTo(leading) === answer;
    },
  },
});

/** These are open for as long as the offer is on screen, a refresh included. */
export const ANSWERING_OFFER = {
  ACCEPT_OFFER: {
    target: '#status.confirmingAcceptance',
    actions: 'rememberQuestion',
    description: 'Presses “Accept”',
  },
  DECLINE_OFFER: {
    target: '#status.confirmingDecline',
    actions: 'rememberQuestion',
    description: 'Presses “Decline”',
  },
} as const;

const shows = (answer: Answer, description: string) =>
  ({ meta: { title: STAGE_WORDS[answer].name }, description }) as const;

const when = (answer: Answer, target: string, description: string) =>
  ({ guard: { type: 'answerIs', params: answer }, target, description }) as const;

export const answerStates = {
  reading: {
    meta: { label: 'The lender’s answer' },
    description: 'Reads the lender’s answer.',
    always: [
      when('in_review', 'inReview', 'If the lender has begun'),
      when('needs_documents', 'needsDocuments', 'If the lender wants more'),
      when('offered', 'offered', 'If the lender offers other terms'),
      when('lapsed', 'lapsed', 'If that offer has run out'),
      when('approved', 'approved', 'If the lender said yes'),
      when('declined', 'declined', 'If the lender said no'),
      when('paid_out', 'paidOut', 'If the money is sent'),
      when('repaid', 'repaid', 'If nothing is owed'),
      when('withdrawn', 'withdrawn', 'If it was called off'),
      { target: 'received', description: 'If there is no answer yet' },
    ],
  },
  received: { description: 'The lender has the application, and has not answered.' },
  inReview: shows('in_review', 'The lender is checking the application.'),
  needsDocuments: shows('needs_documents', 'The lender asks for documents, and says why.'),
  offered: {
    ...shows('offered', 'The lender’s final offer stands beside what was applied for, to accept or decline.'),
    on: ANSWERING_OFFER,
  },
  lapsed: shows('lapsed', 'The final offer was not answered in time. Says how to ask for a new one.'),
  approved: shows('approved', 'Says what will be paid, into which account, and the repayments to expect.'),
  declined: shows(
    'declined',
    'The refusal after submitting: the lender has declined. Says how to ask a person to look again.',
  ),
  paidOut: shows(
    'paid_out',
    'The money is sent. Gives the final schedule, the next due date and how to repay.',
  ),
  repaid: shows('repaid', 'The loan is repaid in full.'),
  withdrawn: shows('withdrawn', 'The application goes no further.'),
} as const;
