import * as v from 'valibot';
import { STATES } from './options.ts';

const words = v.pipe(v.string(), v.nonEmpty('must not be empty'));
const count = v.pipe(v.number(), v.integer('must be a whole number'), v.minValue(1, 'must be at least 1'));
const percent = v.pipe(v.number(), v.minValue(0, 'must be 0 to 100'), v.maxValue(100, 'must be 0 to 100'));
const colour = v.pipe(v.string(), v.regex(/^#[\da-f]{6}$/i, 'must be a colour such as #0b4a36'));
const webAddress = v.pipe(v.string(), v.regex(/^https?:\/\/\S+$/, 'must start with https://'));

/** WCAG's contrast ratio between a colour and white. */
function contrastWithWhite(hex: string): number {
  const luminance = [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) => {
    const channel = parseInt(hex.slice(1 + index * 2, 3 + index * 2), 16) / 255;
    return sum + weight * (channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4);
  }, 0);
  return 1.05 / (luminance + 0.05);
}

/** A brand colour that is itself at fault is reported once, under its own name. */
function isTooAlike(brand: string, accent: string): boolean {
  return contrastWithWhite(brand) >= 7 && contrastWithWhite(brand) / contrastWithWhite(accent) < 4.5;
}

const calculator = v.pipe(
  v.strictObject({
    minAmount: count,
    maxAmount: count,
    amount: count,
    minMonths: count,
    maxMonths: count,
    months: count,
  }),
  v.check((c) => c.minAmount <= c.amount && c.amount <= c.maxAmount, 'amount must lie within its range'),
  v.check((c) => c.minMonths <= c.months && c.months <= c.maxMonths, 'months must lie within its range'),
);

const loan = v.pipe(
  v.strictObject({
    minAmount: count,
    maxAmount: count,
    amountStep: count,
    minMonths: count,
    maxMonths: count,
    defaultMonths: count,
    monthlyRatePercent: percent,
    incomeDivisor: v.pipe(v.number(), v.minValue(1, 'must be at least 1')),
    firstRepaymentAfterDays: count,
    servedState: v.picklist(STATES, 'must be a Nigerian state, spelt as in domain/options.ts'),
    refuseOtherStates: v.boolean(),
    statementMonths: count,
    processingHours: count,
    payoutHours: count,
  }),
  v.check((l) => l.minAmount <= l.maxAmount, 'minAmount must not exceed maxAmount'),
  v.check(
    (l) => l.minAmount % l.amountStep === 0 && l.maxAmount % l.amountStep === 0,
    'minAmount and maxAmount must be multiples of amountStep',
  ),
  v.check(
    (l) => l.minMonths <= l.defaultMonths && l.defaultMonths <= l.maxMonths,
    'defaultMonths must lie between minMonths and maxMonths',
  ),
);

const lenderFields = v.strictObject({
  name: words,
  licence: v.optional(words),
  brandColour: v.config(
    v.pipe(
      colour,
      v.check(
        (hex) => contrastWithWhite(hex) >= 7,
        'is too light to carry white text; choose a darker colour',
      ),
    ),
    { abortPipeEarly: true },
  ),
  accentColour: colour,
  siteUrl: webAddress,
  walletUrl: webAddress,
  blogUrl: webAddress,
  contact: v.strictObject({
    email: v.pipe(v.string(), v.email('must be an email address')),
    phone: words,
    address: words,
    hours: words,
  }),
  social: v.array(v.strictObject({ name: words, url: webAddress })),
  leadership: v.array(v.strictObject({ office: words, duties: words, holder: v.optional(words) })),
  banks: v.optional(
    v.array(
      v.strictObject({
        code: v.pipe(
          v.string('must be in quotes, as leading zeros matter'),
          v.regex(/^[\dA-Z]{3,10}$/, 'must be 3 to 10 digits or capitals'),
        ),
        name: words,
      }),
    ),
  ),
  loan,
  calculators: v.strictObject({ home: calculator, loans: calculator }),
  investment: v.strictObject({
    minAmount: count,
    durationsInDays: v.pipe(v.array(count), v.nonEmpty('must list at least one duration')),
    yearlyRatePercent: v.strictObject({ flexible: percent, fixed: percent, dollar: v.nullable(percent) }),
    withholdingTaxPercent: percent,
  }),
  policy: v.strictObject({
    version: words,
    minimumAge: count,
    retentionYears: count,
    requestReplyMonths: count,
    rateChangeNoticeDays: count,
    reminderWorkingDays: count,
    collectionRetryHours: count,
    defaultInterestAfterHours: count,
    defaultInterestPercent: percent,
    minTermDays: count,
    maxTermDays: count,
    earlyWithdrawalFeePercent: percent,
    renewalNoticeDays: count,
    disputeWorkingDays: count,
  }),
});

const lenderSchema = v.pipe(
  lenderFields,
  v.forward(
    v.check(
      ({ brandColour, accentColour }) => !isTooAlike(brandColour, accentColour),
      'is too close to brandColour to be read on it; choose a lighter colour',
    ),
    ['accentColour'],
  ),
);

export type Lender = v.InferOutput<typeof lenderSchema>;

/** One line for each fault in a lender's config; none when it is sound. */
export function lenderConfigFaults(config: unknown): string[] {
  const { issues = [] } = v.safeParse(lenderSchema, config);
  return issues.map((issue) => `${v.getDotPath(issue) ?? 'lender'}: ${issue.message}`);
}
