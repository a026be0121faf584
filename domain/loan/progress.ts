/** How far an application has come. The chart, the screens and the server all ask here. */
import * as v from 'valibot';
import { questionsOf, ruleOf, type Answers, type Fields } from '../form.ts';
import { refuseClashes } from './clashes.ts';
import {
  ONLY_WHEN,
  STEPS,
  type FormStep,
  type FormStepId,
  type SavedForms,
  type SavedSteps,
  type Step,
  type StepId,
} from './steps.ts';

export const FORM_STEPS: readonly FormStep[] = STEPS.filter((step) => 'fields' in step);
refuseClashes(FORM_STEPS);

/** The same thing for each form step: under its id, or under a key made from that. */
export function eachFormStep<Value>(make: (step: FormStep) => Value): Record<FormStepId, Value>;
export function eachFormStep<Value, Key extends string>(
  make: (step: FormStep) => Value,
  keyOf: (id: FormStepId) => Key,
): Record<Key, Value>;
export function eachFormStep(
  make: (step: FormStep) => unknown,
  keyOf = (id: FormStepId): string => id,
): object {
  return Object.fromEntries(FORM_STEPS.map((step) => [keyOf(step.id), make(step)]));
}

export function applies(id: StepId, saved: SavedSteps): boolean {
  return ONLY_WHEN[id]?.(saved) ?? true;
}

/** This applicant's steps, as far as their answers tell. */
export function stepsFor(saved: SavedSteps): Step[] {
  return STEPS.filter(({ id }) => applies(id, saved));
}

export function isSaved(id: StepId, saved: SavedSteps): boolean {
  return Boolean(id === 'offer' ? saved.accepted : saved[id]);
}

// Guards ask this at every move, and saved answers are never changed in place.
const CHECKS = eachFormStep(({ fields }) => ({ rule: ruleOf(fields), passed: new WeakSet<object>() }));

/** Saved, with answers that pass today's rules. So a new field reopens its step. */
function isDone(id: StepId, saved: SavedSteps): boolean {
  if (id === 'offer') return isSaved(id, saved);
  const [answers, { rule, passed }] = [saved[id], CHECKS[id]];
  if (answers && !passed.has(answers) && v.is(rule, answers)) passed.add(answers);
  return Boolean(answers && passed.has(answers));
}

/** The one rule that guards every step. */
export function furthestStep(saved: SavedSteps): StepId | 'preview' {
  return stepsFor(saved).find(({ id }) => !isDone(id, saved))?.id ?? 'preview';
}

/** A page's place among the steps. The preview is last, and a page that is no step is -1. */
export function placeOf(page: string): number {
  return page === 'preview' ? STEPS.length : STEPS.findIndex(({ id }) => id === page);
}

/** What a form sends again from the steps before it. */
export function repeatedIn(fields: Fields, saved: SavedSteps): Answers {
  const earlier = FORM_STEPS.flatMap((step) =>
    questionsOf(step.fields).flatMap(([name, field]) => {
      const answers: Answers | null | undefined = saved[step.id];
      return fields[name]?.repeats === field ? [[name, answers?.[name]]] : [];
    }),
  );
  return Object.fromEntries(earlier);
}

/** The steps that a save changes. What two forms send is one answer, so both get it. */
export function afterSaving(saved: SavedSteps, savedId: FormStepId, answers: Answers): SavedSteps {
  const after: Partial<Record<FormStepId, Answers>> = { [savedId]: answers };
  let { accepted } = saved;
  for (const { id, fields } of FORM_STEPS) {
    const before: Answers | null | undefined = saved[id];
    for (const [name, field] of questionsOf(fields)) {
      if (!(name in answers) || before?.[name] === answers[name]) continue;
      if (before && id !== savedId) after[id] = { ...before, ...after[id], [name]: answers[name] };
      if (field.withdrawsOffer) accepted = null;
    }
  }
  return { ...(after as SavedForms), accepted };
}
