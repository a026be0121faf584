/** The steps between the start form and the preview. Each one's address is in addresses.ts, under its id. */
import type { AnswersOf } from '../form.ts';
import type { Quote } from '../offer.ts';
import { account } from './account.ts';
import type { Page } from './addresses.ts';
import { employment } from './employment.ts';
import { personal } from './personal.ts';
import type { FormStepDeclaration, StepDeclaration } from './step.ts';

/** Counted as the first step, though it comes before there is an application. */
export const START = { id: 'start', title: 'Start Application' } as const;

export const offer = {
  id: 'offer',
  title: 'Loan Offer',
  heading: 'Loan offer',
  description: 'Shows what the applicant can borrow and what it costs.',
} as const;

/** In order. */
export const STEPS = [personal, employment, offer, account] as const satisfies StepDeclaration<Page>[];

/** A step that is listed here is only for applicants whose earlier steps pass its test. */
export const ONLY_WHEN: Partial<Record<StepId, (saved: SavedSteps) => boolean>> = {};

export type Step = (typeof STEPS)[number];
export type StepId = Step['id'];

type Declared = Extract<Step, FormStepDeclaration>;
export type FormStepId = Declared['id'];
export type FormStep = FormStepDeclaration<FormStepId>;
type FieldsOf<Id extends FormStepId> = Extract<Declared, { id: Id }>['fields'];

/** Saved answers may be older than their form, so any of them can be missing. */
export type SavedForms = { [Id in FormStepId]?: Partial<AnswersOf<FieldsOf<Id>>> | null };

export interface SavedSteps extends SavedForms {
  accepted: Quote | null;
}
