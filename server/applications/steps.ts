import { isDeepStrictEqual } from 'node:util';
import * as contract from '../../domain/contract/steps.ts';
import { answersIn } from '../../domain/form.ts';
import { FORM_STEPS, withdrawsOffer } from '../../domain/loan/progress.ts';
import type { FormStep } from '../../domain/loan/steps.ts';
import { signedIn } from '../accounts/sessions.ts';
import { handler, type Handler } from '../http/handler.ts';
import { storable } from './answers.ts';
import { refuseIfTooEarly, unsavedBefore } from './draft.ts';
import { saveStep } from './save.ts';

function summaryOf({ title, fields }: FormStep): string {
  const withdrawing = Object.keys(fields).filter((name) => fields[name]?.withdrawsOffer);
  return [
    `Save the ${title.toLowerCase()}.`,
    ...(fields.file ? [`\`file\` (${fields.file.label}) may be left out once one is stored.`] : []),
    ...(withdrawing.length > 0 ? [`A new ${withdrawing.join(' or ')} withdraws an accepted offer.`] : []),
  ].join(' ');
}

function saverOf(step: FormStep): Handler {
  const { id, title, fields, document: kind } = step;
  return handler(contract.saveStep[id], {
    summary: summaryOf(step),
    guard: signedIn,
    async handle(services, { loan_id, revision, code: referralCode, ...given }, session, upload) {
      const answers = answersIn(fields, given);
      return {
        message: `Your ${title.toLowerCase()} are saved.`,
        revision: await saveStep(services, session, {
          step: id,
          loanId: loan_id,
          basedOn: revision,
          document: kind === undefined ? undefined : { kind, upload },
          isRepeatOf: (draft, saved) =>
            isDeepStrictEqual(saved[id], answers) &&
            (!referralCode || referralCode === draft.referralCode) &&
            !unsavedBefore(id, saved),
          changesTo(draft, saved) {
            refuseIfTooEarly(id, saved);
            return {
              answers: { ...draft.answers, [id]: storable(services.vault, draft, step, answers) },
              accepted: withdrawsOffer(step, saved[id], answers) ? null : draft.accepted,
              // Coming back without the link does not take the credit from whoever referred the applicant.
              referralCode: referralCode || draft.referralCode,
            };
          },
        }),
      };
    },
  });
}

export const saveSteps = FORM_STEPS.map(saverOf);
