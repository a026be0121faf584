import { valibotResolver } from '@hookform/resolvers/valibot';
import { use, useEffect, useMemo, useState } from 'react';
import { useForm, type Control, type UseFormReturn } from 'react-hook-form';
import * as v from 'valibot';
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

interface AnswersOptions<Name extends string, Answers> {
  /** Keeps what is typed across reloads. A form that holds a PIN has none. */
  keepAs?: string;
  schema: v.GenericSchema<unknown, Answers>;
  /** Every field, in the order of the page. */
  labels: Record<Name, string>;
  initial?: Partial<Record<NoInfer<Name>, string | number | null | undefined>> | null;
  /** Show a mistake once typing pauses, without waiting for the field to be left. */
  isEager?: boolean;
  /** A prompt with no error summary: mistakes wait for a try, and the first one takes the focus. */
  isShort?: boolean;
  /** Fields that the present values take off the page, and so out of the error summary. */
  hidden?: (values: FormValues) => readonly string[];
}

/** What a form needs of its chart. */
interface View {
  snapshot: { hasTag: (tag: 'busy') => boolean; context: { problem: Problem | null } };
  send: (event: { type: 'INVALID' }) => void;
}

export interface Mistake {
  name: string;
  label: string;
  message: string;
}

export interface AnswersForm<Name extends string, Answers> {
  field: (name: Name) => FieldProps;
  form: UseFormReturn<FormValues>;
  /** What was wrong at the last try. It holds still while the applicant corrects things. */
  mistakes: readonly Mistake[];
  submit: (onValid: (answers: Answers) => void) => Promise<void>;
}

/** Every value is text until the form is submitted; the domain's schema then turns it into answers. */
export function useAnswers<Name extends string, Answers>(
  { snapshot, send }: View,
  options: AnswersOptions<Name, Answers>,
): AnswersForm<Name, Answers> {
  const { keepAs, schema } = options;
  const serverErrors = snapshot.context.problem?.errors;
  const labels: Record<string, string> = options.labels;
  const typed = use(TypedAnswersContext);
  const [errors, setErrors] = useState<Record<string, string | undefined> | null>(null);

  const [defaultValues] = useState(() => {
    const known: Record<string, unknown> = { ...options.initial, ...(keepAs && typed.values(keepAs)) };
    const asText = (value: unknown): string =>
      typeof value === 'number' || typeof value === 'string' ? String(value) : '';
    return Object.fromEntries(Object.keys(labels).map((name) => [name, asText(known[name])]));
  });
  const form = useForm<FormValues>({
    defaultValues,
    resolver: valibotResolver(
      v.pipe(
        v.record(v.string(), v.string()),
        v.transform((values): unknown => values),
        schema,
      ),
      undefined,
      { raw: true },
    ),
    shouldFocusError: options.isShort === true,
    ...(options.isEager
      ? { mode: 'all', delayError: TYPING_PAUSE_MS }
      : { mode: options.isShort ? 'onSubmit' : 'onTouched' }),
  });
  const { subscribe, setError, handleSubmit, control } = form;

  useEffect(() => {
    if (!keepAs) return undefined;
    return subscribe({
      formState: { values: true },
      // A file's name means nothing without its bytes, which a reload loses.
      callback: ({ name, values }) => name && name !== 'file' && typed.keep(keepAs, name, values[name] ?? ''),
    });
  }, [subscribe, typed, keepAs]);

  useEffect(() => {
    for (const [name, message] of Object.entries(serverErrors ?? {})) {
      if (name in defaultValues) setError(name, { message });
    }
  }, [serverErrors, setError, defaultValues]);

  const shown = errors ?? serverErrors;
  const mistakes = useMemo(
    () =>
      Object.entries(labels).flatMap(([name, label]) =>
        shown?.[name] ? [{ name, label, message: shown[name] }] : [],
      ),
    [labels, shown],
  );

  return {
    form,
    mistakes,
    field: (name) => ({ control, name, label: options.labels[name], isLocked: snapshot.hasTag('busy') }),
    submit: (onValid) =>
      handleSubmit(
        (values) => {
          setErrors(null);
          onValid(v.parse(schema, values));
        },
        (found) => {
          const hidden = options.hidden?.(form.getValues()) ?? [];
          const shown = Object.entries(found).filter(([name]) => !hidden.includes(name));
          setErrors(Object.fromEntries(shown.map(([name, error]) => [name, error?.message])));
          send({ type: 'INVALID' });
        },
      )(),
  };
}
