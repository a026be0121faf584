import * as v from 'valibot';
import { acceptOfferRequest, calculateRequest, loanRequest } from '../../domain/contract/requests.ts';
import { toKobo } from '../../domain/money.ts';
import { shortestTenor } from '../../domain/offer.ts';
import { lender } from '../../lender.config.ts';
import { maybeSignedIn, signedIn } from '../accounts/sessions.ts';
import { call } from '../http/call.ts';
import { json } from '../http/input.ts';
import { draftOf } from './draft.ts';
import {
  isOffered,
  isSameLoan,
  loanIn,
  offerTo,
  priced,
  quote,
  quoteOf,
  refuseUnlessOffered,
  within,
} from './offer-rules.ts';
import { savedReply, saveStep } from './save.ts';

export const getOffer = call({
  method: 'POST',
  path: '/application/details/loan/offer',
  summary: 'The most that we would lend, and what was accepted, if anything. No offer is 422 with `reason`.',
  guard: signedIn,
  input: json(loanRequest),
  reply: { ...quote.entries, accepted: v.nullable(quote), shortest_tenor: v.number() },
  async handle({ db }, { loan_id }, session) {
    const draft = await draftOf(db.sql, session, loan_id);
    const offer = offerTo(draft);
    return {
      message: 'Congratulations, You have been pre-approved for a loan.',
      ...quoteOf(priced(offer.ceiling)),
      accepted: draft.accepted && isOffered(offer, draft.accepted) ? quoteOf(draft.accepted) : null,
      shortest_tenor: shortestTenor(offer.capacity) ?? offer.ceiling.months,
    };
  },
});

export const calculate = call({
  method: 'POST',
  path: '/application/calculate',
  summary:
    "Price a loan. With a token, the amount is lowered to what the draft's offer allows at that tenor.",
  guard: maybeSignedIn,
  input: json(calculateRequest),
  reply: { result: quote },
  async handle(_, figures, session) {
    const wanted = loanIn({ ...figures, loan_amount: Math.min(figures.loan_amount, lender.loan.maxAmount) });
    const loan = session?.draft?.employment ? within(offerTo(session.draft), wanted) : wanted;
    return { message: 'Here is your repayment.', result: quoteOf(priced(loan)) };
  },
});

export const acceptOffer = call({
  method: 'POST',
  path: '/application/details/loan/offer/accept',
  summary: 'Accept an amount and tenor. The server recomputes, and refuses figures that it would not offer.',
  guard: signedIn,
  input: json(acceptOfferRequest),
  reply: savedReply,
  async handle(services, { loan_id, revision, ...figures }, session) {
    const theirs = { ...loanIn(figures), instalment: toKobo(figures.monthly_repayment) };
    const ours = priced(loanIn(figures));
    return {
      message: 'Your offer is accepted.',
      revision: await saveStep(services, session, {
        step: 'accepted',
        loanId: loan_id,
        basedOn: revision,
        isRepeatOf: ({ accepted }) =>
          accepted?.instalment === ours.instalment && isSameLoan(accepted, theirs),
        changesTo(draft) {
          refuseUnlessOffered(draft, theirs);
          return { accepted: ours };
        },
      }),
    };
  },
});
