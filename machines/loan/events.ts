import type * as Answers from '../../domain/forms.ts';
import type { DocumentKind } from '../../domain/options.ts';
import type { Finished } from '../calls.ts';
import type { ToastEffect } from '../toasts.ts';
import type { LoanCalls } from './calls.ts';
import type { LoanContext, Wish } from './context.ts';
import type { Page } from './pages.ts';

export interface Opened {
  type: 'OPEN';
  page: Page;
  /** Reached by the side navigation or the browser's Back or Forward, not by a link or a typed address. */
  isRevisit?: boolean;
  code?: string | undefined;
  returnCustomer?: string | undefined;
  wish?: Wish | undefined;
  documentsToken?: string | undefined;
}

/** What a person can do. */
export type LoanIntent =
  | Opened
  | { type: 'APPLY'; wish: Wish }
  | { type: 'START'; answers: Answers.StartAnswers }
  | { type: 'CORRECT'; answers: Answers.StartAnswers }
  | { type: 'SIGN_IN'; answers: Answers.PinAnswers }
  | { type: 'EMAIL_CODE'; email: string }
  | { type: 'HAVE_CODE'; email: string }
  | { type: 'VERIFY'; answers: Answers.CodeAnswers }
  | { type: 'START_AFRESH'; answers: Answers.CodeAnswers }
  | { type: 'SAVE_PERSONAL'; answers: Answers.PersonalAnswers; file: File | null }
  | { type: 'SAVE_EMPLOYMENT'; answers: Answers.EmploymentAnswers; file: File | null }
  | { type: 'ADJUST'; wish: Wish }
  | { type: 'SAVE_ACCOUNT'; answers: Answers.AccountAnswers }
  | { type: 'CHANGE'; page: Page }
  | { type: 'UPLOAD'; kind: DocumentKind; file: File }
  | { type: 'ACCEPT' }
  | { type: 'BACK' }
  | { type: 'CANCEL' }
  | { type: 'CONTINUE' }
  | { type: 'DISMISS' }
  | { type: 'INVALID' }
  | { type: 'KEEP_MINE' }
  | { type: 'RESUME' }
  | { type: 'RETRY' }
  | { type: 'START_AGAIN' }
  | { type: 'SUBMIT' }
  | { type: 'USE_NEWER' }
  | { type: 'USE_PIN' };

export type LoanEvent = LoanIntent | Finished<LoanCalls>;

export type LoanEffect =
  | ToastEffect
  | { type: 'openWindow'; url: string }
  | { type: 'revokeToken'; token: string }
  | { type: 'forgetEverythingTyped' }
  | { type: 'forgetTyped'; page: Page; fields?: string[] }
  | { type: 'forgetPickedFile'; page: Page };

/** What a guard or an update decides on. */
export interface Now {
  context: LoanContext;
  event: LoanEvent;
}

/** Narrows the event that entered a state or ran an action. */
export function expectEvent<Type extends LoanEvent['type']>(
  event: LoanEvent,
  ...types: Type[]
): Extract<LoanEvent, { type: Type }> {
  const isExpected = (sent: LoanEvent): sent is Extract<LoanEvent, { type: Type }> =>
    types.some((type) => type === sent.type);
  if (!isExpected(event)) throw new Error(`Expected ${types.join(' or ')}, not ${event.type}`);
  return event;
}
