/** What follows from a form's fields: its answers' type, the rule that checks them, and how they read. */
import * as v from 'valibot';
import { bankName, type Bank } from './banks.ts';
import { formatDate } from './dates.ts';
import type { Answer, Field } from './fields.ts';
import { FILE_FIELDS, type FileField } from './files.ts';
import { formatNaira } from './money.ts';
import { accountNumberAt } from './nuban.ts';
import { ACCOUNT_NUMBER_MESSAGE, object } from './rules.ts';

/** By wire name, in the order of the page. */
export type Fields = Record<string, Field>;

/** Any form's answers. Saved ones may be older than the form, so any of them can be missing. */
export type Answers = Partial<Record<string, Answer>>;

export type AnswersOf<Form extends Fields> = {
  [Name in keyof Form as Exclude<Name, FileField>]: v.InferOutput<Form[Name]['rule']>;
};

/** Files travel beside the answers, and are not among them. */
export function questionsOf(fields: Fields): [name: string, field: Field][] {
  return Object.entries(fields).filter(([, { kind }]) => kind !== 'file');
}

/** Those that have a control on the page. */
export function askedIn(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, { repeats }]) => !repeats));
}

/** The files that a form takes, each with its kind of document. */
export function documentsOf(fields: Fields): [name: FileField, kind: string, field: Field][] {
  return FILE_FIELDS.flatMap((name) => {
    const field = fields[name];
    return field?.document ? [[name, field.document.kind, field]] : [];
  });
}

export function rulesOf(fields: Fields): Record<string, Field['rule']> {
  return Object.fromEntries(questionsOf(fields).map(([name, { rule }]) => [name, rule]));
}

type With<Base, More> = Omit<Base, keyof More> & More;

/**
 * Checks the answers, with any `more` that travel beside them. Each account number is cut to the ten digits
 * that its bank knows it by, which takes both fields.
 */
export function ruleOf<Form extends Fields, More extends v.ObjectEntries = Record<never, never>>(
  fields: Form,
  more?: More,
): v.GenericSchema<
  With<AnswersOf<Form>, v.InferInput<v.ObjectSchema<More, string>>>,
  With<AnswersOf<Form>, v.InferOutput<v.ObjectSchema<More, string>>>
>;
export function ruleOf(fields: Fields, more?: v.ObjectEntries): v.GenericSchema {
  const accountsIn = (given: Record<string, unknown>): [key: string, digits: string][] =>
    questionsOf(fields).flatMap(([key, { bankField }]) => {
      const digits = given[key];
      return bankField && typeof digits === 'string' && digits !== ''
        ? [[key, accountNumberAt(String(given[bankField]), digits)]]
        : [];
    });
  return v.pipe(
    object({ ...rulesOf(fields), ...more }),
    // A raw check runs whatever else is wrong, so this mistake is listed with the others.
    v.rawCheck(({ dataset, addIssue }) => {
      const input: Answers = Object(dataset.value);
      for (const [key, value] of accountsIn(input)) {
        const path = { type: 'object', origin: 'value', input, key, value } as const;
        if (value.length !== 10) addIssue({ message: ACCOUNT_NUMBER_MESSAGE, path: [path] });
      }
    }),
    v.transform((given) => ({ ...given, ...Object.fromEntries(accountsIn(given)) })),
  );
}

/** The form's own answers, out of something that holds more. */
export function answersIn<Form extends Fields>(fields: Form, all: AnswersOf<NoInfer<Form>>): AnswersOf<Form>;
export function answersIn(fields: Fields, all: Answers): Answers {
  return someOf(all, Object.keys(rulesOf(fields)));
}

export function someOf(all: object, names: readonly string[]): Answers {
  return Object.fromEntries(Object.entries(all).filter(([name]) => names.includes(name)));
}

/** A saved answer as a person reads it. */
export function shown({ kind, options }: Field, answer: Answer, banks?: readonly Bank[]): string {
  const text = String(answer);
  if (kind === 'money') return formatNaira(Number(answer));
  if (kind === 'date') return formatDate(text);
  if (kind === 'bank') return bankName(text, banks);
  if (kind === 'tickBox') return 'Yes';
  return options?.find(({ value }) => value === text)?.label ?? text;
}
