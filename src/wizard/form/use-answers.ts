import { use, useEffect, useEffectEvent, useMemo, useState, type ReactNode } from 'react';
import { useForm, type Control, type Resolver, type UseFormReturn } from 'react-hook-form';
import * as v from 'valibot';
import type { Answer, Field } from '../../../domain/fields.ts';
import { FILE_FIELDS, type FileField } from '../../../domain/files.ts';
import { questionsOf, ruleOf, type Answers, type AnswersOf, type Fields } from '../../../domain/form.ts';
import { groupThousands } from '../../../domain/money.ts';
import { fieldErrors } from '../../../domain/rules.ts';
import type { Doubt } from '../../../machines/doubts.ts';
import type { Picked, PickFile } from '../../../machines/files.ts';
import { TypedAnswersContext, type FormValues } from '../typed-answers.ts';
import type { View } from '../view.ts';

/** How long typing must pause before a half-typed answer is called wrong. */
const TYPING_PAUSE_MS = 1000;

/** A form's file, as its chart has it. */
interface Upload extends Picked {
  /** The name of the file that the server already holds. */
  stored?: string | null | undefined;
}

/** A doubt that has been put to the applicant. */
export interface Asked {
  doubt: Doubt;
  /** The box still holds the answer in doubt. */
  isAbout: (text: string) => boolean;
  isFirst: boolean;
  mend: (meant: string) => void;
}

export interface FieldProps extends Omit<Field, 'rule' | 'hint'> {
  control: Control<FormValues>;
  name: string;
  hint?: ReactNode;
  /** While a call is in flight, so that nothing is typed and then lost. */
  isLocked: boolean;
  /** The form's list of mistakes is read out, so a box's own message is not. */
  isListed: boolean;
  asked?: Asked | undefined;
  upload?: Upload & {
    lost: string | undefined;
    isBusy: boolean;
    onPick: (file: File) => void;
    onKeep: () => void;
    onRemove: (() => void) | undefined;
  };
}

export type FormView = View<{ type: 'INVALID' | 'BACK' | 'CANCEL' | 'EDIT' | 'KEEP_FILE' } | PickFile>;

export interface AnswersOptions<Form extends Fields, Given> {
  fields: Form;
  /** Keeps what is typed across reloads. A form that holds a PIN has none. */
  keepAs?: string;
  /** Where the fields' own rules are not all. */
  rule?: v.GenericSchema<unknown, Given>;
  initial?: Partial<Record<keyof NoInfer<Form>, Answer | null | undefined>> | null;
  uploads?: Partial<Record<FileField, Upload | undefined>>;
  onRemoveBack?: () => void;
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

export interface AnswersForm<Form extends Fields, Given> {
  field: (name: keyof Form & string) => FieldProps;
  form: UseFormReturn<FormValues>;
  /** What was wrong at the last try. It holds still while the applicant corrects things. */
  mistakes: readonly Mistake[];
  submit: (onValid: (answers: Given) => void) => Promise<void>;
}

/** The controls' values under the names of their answers. */
function byAnswer(fields: Fields, values: FormValues): Partial<FormValues> {
  const named = Object.entries(fields).map(([name, { controlName = name }]) => [name, values[controlName]]);
  return Object.fromEntries(named);
}

/** A refused pick is a fault even over an earlier file, which the applicant meant to replace. */
function faultOf(file: Field | undefined, upload: Upload | undefined): string | undefined {
  const name = upload?.file?.name ?? upload?.stored ?? '';
  return file && !upload?.raw
    ? (upload?.advice ?? v.safeParse(file.rule, name).issues?.[0].message)
    : undefined;
}

/** Gives the very messages that the server would. The stock resolver stops short of rules across fields. */
function resolverFor(
  fields: Fields,
  rule: v.GenericSchema,
  uploads: AnswersOptions<Fields, unknown>['uploads'],
): Resolver<FormValues> {
  return (values) => {
    const found = fieldErrors(v.safeParse(rule, byAnswer(fields, values)).issues ?? []);
    for (const name of FILE_FIELDS) found[name] = faultOf(fields[name], uploads?.[name]) ?? '';
    const errors = Object.entries(found)
      .filter(([, message]) => message)
      .map(([name, message]) => [fields[name]?.controlName ?? name, { type: 'rule', message }]);
    return errors.length > 0 ? { values: {}, errors: Object.fromEntries(errors) } : { values, errors: {} };
  };
}

/** Every value is text until the form is submitted; the fields' rules then turn it into answers. */
export function useAnswers<Form extends Fields, Given = AnswersOf<Form>>(
  view: FormView,
  options: AnswersOptions<Form, Given>,
): AnswersForm<Form, Given>;
export function useAnswers(
  { snapshot, send }: FormView,
  options: AnswersOptions<Fields, unknown>,
): AnswersForm<Fields, unknown> {
  const { fields, keepAs, uploads, onRemoveBack, checksOn = 'leaving' } = options;
  const serverErrors = snapshot.context.problem?.errors;
  const typed = use(TypedAnswersContext);
  const [ownErrors, setOwnErrors] = useState<Record<string, string | undefined> | null>(null);
  const [rule] = useState((): v.GenericSchema => options.rule ?? ruleOf(fields));

  function openingValues(): FormValues {
    const kept = keepAs ? typed.values(keepAs) : {};
    const known = Object.entries(fields).map(([name, { kind, controlName = name }]) => {
      const text = kept[controlName] ?? String(options.initial?.[name] ?? '');
      // A saved or prefilled amount arrives as bare digits.
      return [controlName, kind === 'money' ? text.replace(/^\d+(?=(\.\d\d?)?$)/, groupThousands) : text];
    });
    return Object.fromEntries(known);
  }

  const [defaultValues] = useState(openingValues);
  const form = useForm<FormValues>({
    defaultValues,
    resolver: resolverFor(fields, rule, uploads),
    mode: checksOn === 'try' ? 'onSubmit' : 'onTouched',
    shouldFocusError: checksOn === 'try',
  });
  const { subscribe, trigger, setError, handleSubmit, control } = form;
  const noteEdit = useEffectEvent(() => send({ type: 'EDIT' }));

  useEffect(() => {
    let pause: ReturnType<typeof setTimeout> | undefined;
    const unsubscribe = subscribe({
      formState: { values: true },
      callback({ name, values, type }) {
        if (!name || type !== 'change') return;
        if (keepAs) typed.keep(keepAs, name, values[name] ?? '');
        noteEdit();
        clearTimeout(pause);
        if (checksOn === 'pause') pause = setTimeout(() => void trigger(name), TYPING_PAUSE_MS);
      },
    });
    return () => {
      clearTimeout(pause);
      unsubscribe();
    };
  }, [subscribe, trigger, typed, keepAs, checksOn]);

  const retype = useEffectEvent((answers: Answers | null) => {
    if (!keepAs) return;
    for (const [key, { controlName: name = key }] of questionsOf(fields)) {
      if (answers?.[key] !== undefined) typed.keep(keepAs, name, String(answers[key]));
    }
    setOwnErrors(null);
    form.reset(openingValues());
  });
  useEffect(() => typed.watch(retype), [typed]);

  useEffect(() => {
    for (const [name, message] of Object.entries(serverErrors ?? {})) {
      if (name in defaultValues) setError(name, { message });
    }
  }, [serverErrors, setError, defaultValues]);

  const errors = ownErrors ?? serverErrors;
  const mistakes = useMemo(
    () =>
      Object.entries(fields).flatMap(([key, { label, controlName: name = key }]) =>
        errors?.[name] ? [{ name, label, message: errors[name] }] : [],
      ),
    [fields, errors],
  );

  function uploadAt(name: FileField): FieldProps['upload'] {
    function settle(act: () => void): void {
      form.clearErrors(name);
      act();
      form.setFocus(name);
    }
    return {
      ...uploads?.[name],
      lost: typed.fileName(keepAs ?? '', name) || undefined,
      isBusy: snapshot.hasTag('busy'),
      onPick(file) {
        form.clearErrors(name);
        send({ type: 'EDIT' });
        send({ type: 'PICK_FILE', file, field: name });
      },
      onKeep: () => settle(() => send({ type: 'KEEP_FILE' })),
      onRemove: name === 'file_back' && onRemoveBack ? () => settle(onRemoveBack) : undefined,
    };
  }

  function askedAbout(key: string, { controlName: name = key, rule }: Field): Asked | undefined {
    const { doubts = {} } = snapshot.context;
    const doubt = snapshot.hasTag('doubting') ? doubts[key] : undefined;
    function mend(meant: string): void {
      form.setValue(name, meant);
      if (keepAs) typed.keep(keepAs, name, meant);
      form.setFocus(name);
    }
    const isAbout = (text: string): boolean => v.safeParse(rule, text).output === doubt?.answer;
    return doubt && { doubt, isAbout, isFirst: Object.keys(doubts)[0] === key, mend };
  }

  function field(key: string): FieldProps {
    const declared = fields[key];
    if (!declared) throw new Error(`There is no field named ${key}`);
    return {
      ...declared,
      control,
      name: declared.controlName ?? key,
      isListed: checksOn !== 'try' && mistakes.length > 0,
      asked: askedAbout(key, declared),
      isLocked: snapshot.hasTag('busy') && !snapshot.hasTag('typing'),
      ...((key === 'file' || key === 'file_back') && { upload: uploadAt(key) }),
    };
  }

  return {
    form,
    mistakes,
    field,
    submit: (onValid) =>
      handleSubmit(
        (values) => {
          setOwnErrors(null);
          onValid(v.parse(rule, byAnswer(fields, values)));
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
