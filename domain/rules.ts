/** Each rule tidies what was typed, then checks it, in browser and server alike. */
import * as v from 'valibot';
import { lender } from '../lender.config.ts';
import { ageOn, isCalendarDate, normaliseDate, todayInLagos } from './dates.ts';
import { MESSAGES } from './messages.ts';
import { formatNaira } from './money.ts';
import {
  cleanText,
  normaliseAccountNumber,
  normaliseDigits,
  normaliseEmail,
  normalisePhone,
  parseAmount,
  plainText,
} from './normalise.ts';
import { count } from './words.ts';

export type TextRule<Output = string> = v.GenericSchema<string, Output>;
export type NumberRule = v.GenericSchema<string | number, number>;

export const MAX_LENGTH = { text: 200, email: 100, address: 300 } as const;

/** Far above any salary or loan, and far below where kobo stop being exact. */
const MAX_NAIRA = 100_000_000_000;
const OLDEST_AGE = 120;

const TWO_DOTS = 'An email address cannot have two dots in a row';
const SHORT_YEAR = 'Enter the year with four digits, like 1990';
const UNSTORABLE = /[\p{Cc}\p{Cs}]/u;

/** Absent and null values are unanswered; any other non-text is a caller's mistake, and is told so. */
function expected(kind: string): (issue: { input: unknown }) => string {
  return ({ input }) => (input === undefined || input === null ? MESSAGES.required : `This must be ${kind}`);
}

function tooLong(max: number): string {
  return `Use ${max} characters or fewer`;
}

/** The length cap comes first, so that no pattern ever runs on a huge input. */
function typed(
  normalise: (text: string) => string,
  whenEmpty: string,
  max: number = MAX_LENGTH.text,
): TextRule {
  return v.config(
    v.pipe(
      v.string(expected('text')),
      v.maxLength(max * 4, tooLong(max)),
      v.transform(normalise),
      v.nonEmpty(whenEmpty),
      v.check((text) => !UNSTORABLE.test(text), 'Remove the hidden control character, or type this again'),
      v.maxLength(max, tooLong(max)),
    ),
    { abortPipeEarly: true },
  );
}

export function text(max: number = MAX_LENGTH.text): TextRule {
  return typed(cleanText, MESSAGES.required, max);
}

/** An id or a referral code: never trimmed, parsed or changed. */
export const opaque: TextRule = v.pipe(
  v.string(expected('text')),
  v.maxLength(MAX_LENGTH.text, tooLong(MAX_LENGTH.text)),
  v.check((value) => !UNSTORABLE.test(value), 'Remove the hidden control character'),
);

/** Any character may be part of it, a space too. */
export const filePassword: TextRule = v.pipe(opaque, v.nonEmpty(MESSAGES.required));

export const personName: TextRule = v.pipe(text(), v.regex(/\p{L}/u, 'Enter a name, using letters'));

/** For signing in. A stored address may have its dots where a new one may not. */
export const accountEmail: TextRule = v.pipe(
  typed(normaliseEmail, MESSAGES.required, MAX_LENGTH.email),
  v.check((address) => !/@.*\.\./.test(address), TWO_DOTS),
  v.regex(/^[a-z\d._%+'-]+@(?:[a-z\d-]+\.)+[a-z]{2,64}$/, MESSAGES.invalidEmail),
);

export const email: TextRule = v.pipe(
  accountEmail,
  v.check((address) => !address.includes('..'), TWO_DOTS),
  v.regex(/^[^.](.*[^.])?@/, 'An email address cannot start with a dot, or have one just before the @'),
);

export const phone: TextRule = v.pipe(
  typed(normalisePhone, MESSAGES.required),
  v.regex(/^0\d{10}$/, ({ input }) =>
    /^(\+|00)(?!234|0)\d/.test(input)
      ? 'This must be a Nigerian number, like 0803 555 0142'
      : 'Enter an 11-digit phone number, like 0803 555 0142',
  ),
);

function digits(pattern: RegExp, message: string, whenEmpty: string = MESSAGES.required): TextRule {
  return v.pipe(typed(normaliseDigits, whenEmpty), v.regex(pattern, message));
}

export const ACCOUNT_NUMBER_MESSAGE = 'An account number has 10 digits';

export const bvn = digits(/^\d{11}$/, 'A BVN has 11 digits');
export const pin = digits(/^\d{4,6}$/, 'A PIN has 4 to 6 digits', MESSAGES.pinRequired);
export const emailedCode = digits(/^\d{6}$/, 'The code in our email has 6 digits');
/** Whether 11 digits will do depends on the bank, so the form that holds both has the last word. */
export const accountNumber: TextRule = v.pipe(
  typed(normaliseAccountNumber, MESSAGES.required),
  v.regex(/^\d{10,11}$/, ACCOUNT_NUMBER_MESSAGE),
);
export const bankCode: TextRule = v.pipe(text(), v.regex(/^[\dA-Z]{3,10}$/i, 'Choose a bank from the list'));

export function choice<const Options extends readonly string[]>(options: Options): TextRule<Options[number]> {
  const listed = (value: string): string =>
    options.find((option) => option.toLowerCase() === value.toLowerCase()) ?? value;
  return v.pipe(text(), v.transform(listed), v.picklist(options, `Choose one of: ${options.join(', ')}`));
}

export const date: TextRule = v.pipe(
  typed((value) => normaliseDate(value).replace(/^-+$/, ''), MESSAGES.required),
  // A whole date stays in the box that it was put into until its year is whole.
  v.regex(/^[^-]+-[^-]+-[^-]+$/, ({ input }) =>
    /\w[/. ]+\w+[/., ]+\d\d(-|$)/.test(input) ? SHORT_YEAR : 'Enter the day, the month and the year',
  ),
  v.regex(/^\d{4}-/, SHORT_YEAR),
  v.check(isCalendarDate, 'That date does not exist. Check the day and the month'),
);

export const pastDate: TextRule = v.pipe(
  date,
  v.check((day) => day <= todayInLagos(), 'This date cannot be in the future'),
  v.check((day) => ageOn(todayInLagos(), day) <= OLDEST_AGE, 'Check the year'),
);

export const dateOfBirth: TextRule = v.pipe(
  pastDate,
  v.check(
    (born) => ageOn(todayInLagos(), born) >= lender.policy.minimumAge,
    `You must be ${lender.policy.minimumAge} or older to apply`,
  ),
);

export const numberOrText = v.union([v.string(), v.number()], expected('a number'));

export function wholeNumber(min: number, max: number, tooLow: string, tooHigh: string = tooLow): NumberRule {
  return v.pipe(
    numberOrText,
    v.transform(String),
    typed(plainText, MESSAGES.required),
    // People add the unit: "25th", "12 months".
    v.regex(/^\d+ ?(st|nd|rd|th|months?)?$/i, 'Enter a whole number'),
    v.transform((value) => parseInt(value, 10)),
    v.minValue(min, tooLow),
    v.maxValue(max, tooHigh),
  );
}

/** Naira, to the kobo. */
export const amount: NumberRule = v.pipe(
  numberOrText,
  // A JSON number is never ambiguous, however many decimals it has.
  v.transform((value) => (typeof value === 'number' ? value.toFixed(2) : value)),
  text(),
  v.rawTransform(({ dataset, addIssue, NEVER }) => {
    const parsed = parseAmount(dataset.value);
    if (parsed.kind === 'amount') return parsed.naira;
    addIssue({ message: parsed.why });
    return NEVER;
  }),
  v.maxValue(MAX_NAIRA, 'That amount is too large'),
);

export const loanAmount: NumberRule = v.pipe(amount, v.minValue(lender.loan.minAmount, MESSAGES.minAmount));

/** A request over the largest loan is allowed: the offer caps it. */
export const requestedAmount: NumberRule = v.pipe(
  loanAmount,
  v.multipleOf(lender.loan.amountStep, `Enter an amount in steps of ${formatNaira(lender.loan.amountStep)}`),
);

export const tenor = wholeNumber(
  lender.loan.minMonths,
  lender.loan.maxMonths,
  `Minimum duration is ${count(lender.loan.minMonths, 'month')}`,
  MESSAGES.maxTenor,
);

/** An object whose missing keys read as unanswered fields. */
export function object<const Entries extends v.ObjectEntries>(
  entries: Entries,
): v.ObjectSchema<Entries, string> {
  return v.object(entries, MESSAGES.required);
}

/** The first message for each field. */
export function fieldErrors(issues: readonly v.BaseIssue<unknown>[]): Record<string, string> {
  const errors: Record<string, string> = {};
  for (const issue of issues) errors[v.getDotPath(issue) ?? 'body'] ??= issue.message;
  return errors;
}
