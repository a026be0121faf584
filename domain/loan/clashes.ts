/** Answers and documents are merged and stored by name alone, so a name that is used twice would overwrite. */
import type { Field } from '../fields.ts';
import { DOCUMENT_KINDS } from '../options.ts';
import { startFields } from './start.ts';
import type { FormStepDeclaration } from './step.ts';

/** These travel beside the answers. */
export const IN_THE_CALL = 'loan_id revision code type writer attempt changed keep remove_back offer'.split(
  ' ',
);

/** What a field takes up: its key or its kind of document, its control's name, and its extra column in the CSV. */
function namesOf(key: string, { document, controlName, nameInRecord }: Field): string[] {
  return [document?.kind ?? key, controlName ?? [], nameInRecord ?? []].flat();
}

export function refuseClashes(steps: readonly FormStepDeclaration[]): void {
  const owners = new Map<string, { place: string; field?: Field }>([
    ...IN_THE_CALL.map((name) => [name, { place: 'the call that saves a step' }] as const),
    ...Object.keys(startFields).map((name) => [name, { place: 'the start form' }] as const),
    ...[...DOCUMENT_KINDS, 'other'].map((name) => [name, { place: 'the documents page' }] as const),
  ]);
  for (const { id, fields } of steps) {
    for (const [key, field] of Object.entries(fields)) {
      const place = `${id}.${key}`;
      if (field.repeats && owners.get(key)?.field === field.repeats) continue;
      if (field.repeats)
        throw new Error(`${place} must have the key of the earlier field that it is the same as.`);
      for (const name of namesOf(key, field)) {
        const owner = owners.get(name);
        if (owner)
          throw new Error(
            `"${name}" is used by both ${owner.place} and ${place}. Rename one. To send a step's answer again, use field.sameAs.`,
          );
        owners.set(name, { place, field });
      }
    }
  }
}
