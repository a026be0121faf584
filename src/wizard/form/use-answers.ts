import { use, useEffect, useMemo, useState } from 'react';
import { useForm, type Control, type Resolver, type UseFormReturn } from 'react-hook-form';
import * as v from 'valibot';
import { fieldErrors } from '../../../domain/fields.ts';
import type { Problem } from '../../../machines/calls.ts';
import { TypedAnswersContext, type FormValues } from '../typed-answers.ts';

/** How long typing must pause before a half-typed answer is called wrong. */
const TYPING_PAUSE_MS = 1000;

export interface FieldProps {
  control: Control<FormValues>;
  name: string;
  label: string;
  /** While a call is in flight, so that nothing is typed and then lost. */
  isLocked: boolean;
}

/** What a form needs of its chart. */
interface View {
  snapshot: { hasTag: (tag: 'busy') => boolean; context: { problem: Problem | null } };
  send: (event: { type: 'INVALID' }) => void;
}

interface AnswersOptions<Name extends string, Answers> {
  /** Keeps what is typed across reloads. A form that holds a PIN has none. */
  keepAs?: string;
  schema: v.GenericSchema<unknown, Answers>;
  /** Every field, in the order of the page. */
  labels: Record<Name, string>;
  initial?: Partial<Record<NoInfer<Name>, string | number | null | undefined>> | null;
  /** When a mistake first shows. A `try` form has no error summary, so its first mistake takes the focus. */
  checksOn?: 'pause' | 'leaving' | 'try';
  /** Fields that the present values take off the page, and so out of the error summary. */
  hidden?: (values: FormValues) => readonly string[];
}

export interface Mistake {
  name: string;
  label: string;
  message: string;
}

interface AnswersForm<Name extends string, Answers> {
  field: (name: Name) => FieldProps;
  form: UseFormReturn<FormValues>;
  /** What was wrong at the last try. It holds still while the applicant corrects things. */
  mistakes: readonly Mistake[];
  submit: (onValid: (answers: Answers) => void) => Promise<void>;
}

/** Gives the very messages that the server would. The stock resolver stops short of rules across fields. */
function resolverFor(schema: v.GenericSchema<unknown, unknown>): Resolver<FormValues> {
  return (values) => {
    const { issues } = v.safeParse(schema, values);
    if (!issues) return { values, errors: {} };
    const errors = Object.entries(fieldErrors(issues)).map(([name, message]) => [
      name,
      { type: 'rule', message },
    ]);
    return { values: {}, errors: Object.fromEntries(errors) };
  };
}

/** Every value is text until the form is submitted; the domain's schema then turns it into answers. */
export function useAnswers<Name extends string, Answers>(
  { snapshot, send }: View,
  options: AnswersOptions<Name, Answers>,
): AnswersForm<Name, Answers> {
  const { keepAs, schema, checksOn = 'leaving' } = options;
  const labels: Record<string, string> = options.labels;
  const serverErrors = snapshot.context.problem?.errors;
  const typed = use(TypedAnswersContext);
  const [ownErrors, setOwnErrors] = useState<Record<string, string | undefined> | null>(null);

  const [defaultValues] = useState(() => {
    const known: Record<string, string | number | null | undefined> = {
      ...options.initial,
      ...(keepAs && typed.values(keepAs)),
    };
    return Object.fromEntries(Object.keys(labels).map((name) => [name, String(known[name] ?? '')]));
  });
  const form = useForm<FormValues>({
    defaultValues,
    resolver: resolverFor(schema),
    mode: checksOn === 'try' ? 'onSubmit' : 'onTouched',
    shouldFocusError: checksOn === 'try',
  });
  const { subscribe, trigger, setError, handleSubmit, control } = form;

  useEffect(() => {
    let pause: ReturnType<typeof setTimeout> | undefined;
    const unsubscribe = subscribe({
      formState: { values: true },
      callback({ name, values, type }) {
        if (!name || type !== 'change') return;
        // A file's name means nothing without its bytes, which a reload loses.
        if (keepAs && name !== 'file') typed.keep(keepAs, name, values[name] ?? '');
        clearTimeout(pause);
        if (checksOn === 'pause') pause = setTimeout(() => void trigger(name), TYPING_PAUSE_MS);
      },
    });
    return () => {
      clearTimeout(pause);
      unsubscribe();
    };
  }, [subscribe, trigger, typed, keepAs, checksOn]);

  useEffect(() => {
    for (const [name, message] of Object.entries(serverErrors ?? {})) {
      if (name in defaultValues) setError(name, { message });
    }
  }, [serverErrors, setError, defaultValues]);

  const errors = ownErrors ?? serverErrors;
  const mistakes = useMemo(
    () =>
      Object.entries(labels).flatMap(([name, label]) =>
        errors?.[name] ? [{ name, label, message: errors[name] }] : [],
      ),
    [labels, errors],
  );

  return {
    form,
    mistakes,
    field: (name) => ({ control, name, label: options.labels[name], isLocked: snapshot.hasTag('busy') }),
    submit: (onValid) =>
      handleSubmit(
        (values) => {
          setOwnErrors(null);
          onValid(v.parse(schema, values));
        },
        (found) => {
          const hidden = options.hidden?.(form.getValues()) ?? [];
          const shown = Object.entries(found).filter(([name]) => !hidden.includes(name));
          setOwnErrors(Object.fromEntries(shown.map(([name, error]) => [name, error?.message])));
          send({ type: 'INVALID' });
        },
      )(),
  };
}
