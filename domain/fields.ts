/** The kinds of field that a form is declared with. */
import * as v from 'valibot';
import { mistypedEmail, unknownPrefix, type Doubter } from './doubts.ts';
import { sideOf } from './files.ts';
import { plainText } from './normalise.ts';
import * as rules from './rules.ts';

export type Answer = string | number;

export interface Option {
  value: string;
  label: string;
}

interface Details {
  hint?: string;
  /** Asks about an answer that the rule allows. */
  doubt?: Doubter;
  /** The HTML token that lets the browser fill it in. Someone else's details take a `section-` of their own. */
  autoComplete?: string;
  placeholder?: string;
  /** Where the control's `name` is not the answer's. */
  controlName?: string;
  /** A new answer withdraws an offer that was accepted on the old one. */
  withdrawsOffer?: true;
  /** Left out of the preview. */
  isUnlisted?: true;
  /** The server encrypts the step that holds it. */
  isSecret?: true;
}

type TextKind = 'words' | 'name' | 'email' | 'phone' | 'digits' | 'number' | 'pin' | 'code';

export interface Field<Value extends Answer = Answer> extends Details {
  /** Chooses the control, and how a saved answer is written out. */
  kind: TextKind | 'money' | 'date' | 'choice' | 'bank' | 'accountNumber' | 'tickBox' | 'file';
  label: string;
  rule: v.GenericSchema<unknown, Value>;
  options?: readonly Option[];
  /** For a bank: the key under which the lender's record gives its name. */
  nameInRecord?: string;
  /** For an account number: the field that holds its bank. */
  bankField?: string;
  /** For a file: its `kind` among the documents, and the `type` that the base API wants with it. */
  document?: { kind: string; type?: number };
  /** The earlier step's field whose answer this is too. */
  repeats?: Field;
}

type Declare<Value extends Answer> = (
  label: string,
  details?: Details & { rule?: Field<Value>['rule'] },
) => Field<Value>;

function kindOf<Value extends Answer>(
  kind: Field['kind'],
  rule: Field<Value>['rule'],
  always?: Details,
): Declare<Value> {
  return (label, details) => ({ kind, label, rule, ...always, ...details });
}

export const text = kindOf('words', rules.text());
export const address = kindOf('words', rules.text(rules.MAX_LENGTH.address));
export const personName = kindOf('name', rules.personName);
export const email = kindOf('email', rules.email, { doubt: mistypedEmail });
export const phone = kindOf('phone', rules.phone, { doubt: unknownPrefix });
export const money = kindOf('money', rules.amount);
export const date = kindOf('date', rules.date);
export const pin = kindOf('pin', rules.pin);
export const emailedCode = kindOf('digits', rules.emailedCode, { autoComplete: 'one-time-code' });
export const referralCode = kindOf('code', rules.opaque);
export const filePassword = kindOf('code', rules.filePassword);
export const bvn = kindOf('digits', rules.bvn, {
  hint: 'Dial *565*0# from the phone number that your bank has, to get your BVN.',
  isSecret: true,
});

export function wholeNumber(label: string, rule: rules.NumberRule, details?: Details): Field<number> {
  return { kind: 'number', label, rule, ...details };
}

/** A choice whose options are stored as something other than the words shown. */
export function select<Value extends Answer>(
  label: string,
  options: readonly Option[],
  details: Details & Pick<Field<Value>, 'rule'>,
): Field<Value> {
  return { kind: 'choice', label, options, ...details };
}

export function choice<const Words extends readonly string[]>(
  label: string,
  words: Words,
  details?: Details,
): Field<Words[number]> {
  const options = words.map((word) => ({ value: word, label: word }));
  return select(label, options, { rule: rules.choice(words), ...details });
}

export function bank(label: string, nameInRecord: string): Field<string> {
  return { kind: 'bank', label, rule: rules.bankCode, nameInRecord, placeholder: 'Select bank' };
}

export function accountNumber(label: string, bankField: string): Field<string> {
  const hint = '10 digits. For OPay or PalmPay, your phone number.';
  return { kind: 'accountNumber', label, rule: rules.accountNumber, bankField, hint, isSecret: true };
}

function needed(message: string): Field<string>['rule'] {
  return v.pipe(v.string(message), v.nonEmpty(message));
}

/** Its answer is `on`. Wrap it in `optional` if it may stay empty. */
export const tickBox = kindOf('tickBox', needed('Tick this box to continue'));

/** A form takes one, under the name `file`. Its rule checks that a file has been named. */
export function upload<const Kind extends string>(
  label: string,
  { whenMissing, ...details }: Details & { document: { kind: Kind; type?: number }; whenMissing: string },
): Field<string> & { document: { kind: Kind } } {
  return { kind: 'file', label, rule: needed(whenMissing), ...details };
}

/** Stands under the name `file_back`, beside its front. */
export function backOf({ document }: Field, label: string, details?: Details): Field<string> {
  const kind = sideOf(document?.kind ?? '', 'file_back');
  return { kind: 'file', label, rule: v.string(), document: { kind }, ...details };
}

/**
 * Sends an earlier step's answer with this step too, under the same key, and does not ask for it again. It is one
 * answer, so an API client that saves either step changes both.
 */
export function sameAs<Value extends Answer>(earlier: Field<Value>): Field<Value> {
  return { ...earlier, isUnlisted: true, repeats: earlier.repeats ?? earlier };
}

/** Left blank or left out, its answer is the empty text. */
export function optional<Value extends Answer>(field: Field<Value>): Field<Value | ''> {
  const rule = v.pipe(
    v.nullish(rules.numberOrText, ''),
    v.transform((given): unknown => (plainText(String(given)) === '' ? undefined : given)),
    v.optional(field.rule),
    v.transform((value) => value ?? ''),
  );
  return { ...field, rule };
}
