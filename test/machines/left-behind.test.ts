/** What one part of the loan chart must not leave for another to trip on. */
import { expect, test } from 'vitest';
import { play } from '../../flow/moves.ts';
import { loanFlow } from '../../flow/samples/loan.ts';

const after = (moves: string) => play(loanFlow, moves.trim().split(/\s+/)).at(-1)!;

const AT_THE_OFFER = `OPEN.status SIGN_IN.right signIn.accepted fetchSubmitted.none startApplication.unfinished
  fetchDetails.complete CHANGE.offer fetchOffer.offered`;

test('The lock names nobody after an emailed link is given up', () => {
  const { state, snapshot } = after('OPEN.arrive KEY_CHANGED.replaced leave OPEN.verify CANCEL.press');
  expect([state, snapshot.context.signInEmail, snapshot.context.emailedLink]).toEqual([
    'locked.asking',
    null,
    null,
  ]);
});

test('Someone whose payment account failed is still signed in after thinking better of signing out', () => {
  const { state } = after(
    'OPEN.arrive START.filled createAccount.new createPaymentAccount.networkDown SIGN_OUT.press CANCEL.press',
  );
  expect(state).toMatch(/^opening/);
});

test('A receipt settles a save that had no answer', () => {
  const { snapshot } = after(`${AT_THE_OFFER} BACK.press SAVE_EMPLOYMENT.filled saveEmployment.replyLost
    SAVE_EMPLOYMENT.filled saveEmployment.alreadySubmitted fetchDetails.submitted submit.taken`);
  expect(snapshot.context.unanswered).toBeNull();
});

test('An offer that was sent again does not count as an edited form', () => {
  const { snapshot } =
    after(`${AT_THE_OFFER} ACCEPT.press acceptOffer.replyLost BACK.press findOut.serverFault
    CANCEL.back BACK.press findOut.done`);
  expect(snapshot.context.edited).toEqual([]);
});
