import { useMemo } from 'react';
import { sideOf } from '../../domain/files.ts';
import { askedIn, documentsOf, type Answers, type Fields } from '../../domain/form.ts';
import type { FormStep } from '../../domain/loan/steps.ts';
import { saveEvent } from '../../machines/loan/events.ts';
import type { StepFormProps } from '../wizard/form/Form.tsx';
import { useAnswers, type AnswersForm, type AnswersOptions } from '../wizard/form/use-answers.ts';
import type { LoanView } from './view.ts';

/** Ties a step's form to the chart. It opens on the saved answers, which win over `initial`, and that over the last application's. */
export function useStep<Form extends Fields>(
  view: LoanView,
  { id, fields }: FormStep & { fields: Form },
  options: Pick<AnswersOptions<Form, Answers>, 'rule' | 'initial' | 'hidden'> = {},
): Pick<AnswersForm<Form, Answers>, 'field'> & { stepForm: StepFormProps } {
  const { application, earlierAnswers, picks } = view.snapshot.context;
  const asked = useMemo(() => askedIn(fields), [fields]);
  const known = Object.entries(options.initial ?? {}).filter(([, answer]) => answer !== undefined);
  const uploads = documentsOf(fields).map(([name, kind]) => {
    const picked = picks[sideOf(id, name)];
    return [name, { ...picked, stored: picked?.isRemoved ? null : application.documents[kind] }];
  });
  const { field, mistakes, submit } = useAnswers<Fields, Answers>(view, {
    fields: asked,
    ...options,
    keepAs: id,
    initial: { ...earlierAnswers[id], ...Object.fromEntries(known), ...application[id] },
    uploads: Object.fromEntries(uploads),
    onRemoveBack() {
      view.send({ type: 'EDIT' });
      view.send({ type: 'REMOVE_BACK' });
    },
  });
  const onSubmit = (): Promise<void> => submit((answers) => view.send({ type: saveEvent(id), answers }));
  return { field, stepForm: { view, mistakes, onSubmit } };
}
