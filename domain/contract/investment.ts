/** The two investment calls. Amounts are naira, or dollars for a Dollar note. */
import * as v from 'valibot';
import { form, withAccountNumbers } from '../forms.ts';
import { INVESTOR_BANK_FIELDS, investmentDetailsAnswers, investorFields } from '../investment-forms.ts';
import { requestId } from './requests.ts';

/** Both forms in one body. The ID travels beside them, as `file`. */
export const investmentRequest = v.intersect([
  investmentDetailsAnswers,
  withAccountNumbers(form({ ...investorFields.entries, request_id: requestId }), INVESTOR_BANK_FIELDS),
]);
