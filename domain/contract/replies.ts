/**
 * What the browser reads from each loan call. Only the fields of the base API are required, and figures and
 * ids may come as numbers or as text, so the wizard also runs against a server that is not ours.
 */
import * as v from 'valibot';
import { lender } from '../../lender.config.ts';
import { accountFields, employmentAnswers, personalAnswers } from '../forms.ts';
import { DOCUMENT_KINDS } from '../options.ts';

const figure = v.pipe(
  v.union([v.number(), v.pipe(v.string(), v.regex(/^\d[\d,]*(\.\d+)?$/))]),
  v.transform((value) => Number(String(value).replaceAll(',', ''))),
  v.finite(),
);
const months = v.pipe(figure, v.integer(), v.minValue(1), v.maxValue(600));
const id = v.pipe(v.union([v.string(), v.number()]), v.transform(String), v.nonEmpty());
const words = v.nullish(v.string());

/** Anything but an http(s) address is dropped, so that a reply can never put a script behind a link. */
const webAddress = v.fallback(v.optional(v.pipe(v.string(), v.regex(/^https?:\/\//i))), undefined);

export const errorReply = v.object({
  message: v.fallback(words, undefined),
  error_code: v.fallback(words, undefined),
  reason: v.fallback(words, undefined),
  errors: v.fallback(v.optional(v.record(v.string(), v.string())), undefined),
});

export const doneReply = v.object({ status: v.literal('success'), message: words });
export const savedReply = v.object({ ...doneReply.entries, revision: v.nullish(figure) });

const person = {
  firstname: words,
  lastname: words,
  bvn: v.nullish(id),
  dob: words,
  email: words,
  telephone: words,
};

export const createAccountReply = v.variant('auth_method', [
  v.object({ auth_method: v.literal('NONE'), access_token: v.string(), message: words }),
  v.object({ auth_method: v.literal('LOGIN'), message: words }),
]);

export const signInReply = v.pipe(
  v.object({ ...person, access_token: words, token: words }),
  v.transform(({ access_token, token, ...details }) => ({ token: access_token ?? token ?? '', details })),
  v.check(({ token }) => token !== ''),
);

export const earlierApplication = v.object({
  reference: v.string(),
  submitted_on: v.string(),
  documents_url: webAddress,
});

export const startReply = v.object({
  loan_id: id,
  /** 0 until a step is saved. */
  revision: v.nullish(figure),
  submitted: v.optional(v.array(earlierApplication), []),
});

export const quote = v.object({
  loan_amount: figure,
  loan_tenor: v.nullish(months, lender.loan.defaultMonths),
  monthly_repayment: figure,
});

export const offerReply = v.object({
  ...quote.entries,
  accepted: v.nullish(quote),
  shortest_tenor: v.nullish(months),
});

export const calculateReply = v.object({ result: quote });
export const calculatedQuote = v.pipe(
  calculateReply,
  v.transform(({ result }) => result),
);

/** Saved answers are read by shape alone: a rule that has since tightened must not hide them. */
function asSaved<Answers extends object>(schema: {
  entries: Record<keyof Answers, unknown>;
}): v.GenericSchema<unknown, Answers> {
  const isAnswer = (value: unknown): boolean => typeof value === 'string' || typeof value === 'number';
  return v.custom<Answers>(
    (saved) =>
      typeof saved === 'object' &&
      saved !== null &&
      Object.keys(schema.entries).every((key) => isAnswer(Reflect.get(saved, key))),
  );
}

export const savedPersonal = asSaved<v.InferOutput<typeof personalAnswers>>(personalAnswers);
export const savedEmployment = asSaved<v.InferOutput<typeof employmentAnswers>>(employmentAnswers);
export const savedAccount = asSaved<v.InferOutput<typeof accountFields>>(accountFields);

export const detailsReply = v.object({
  loan_id: id,
  revision: figure,
  personal: v.nullable(savedPersonal),
  employment: v.nullable(savedEmployment),
  accepted: v.nullable(quote),
  account: v.nullable(savedAccount),
  applicant: v.optional(v.object(person)),
  bank_accounts_cleared: v.optional(v.boolean()),
  /** The names of the stored files. */
  documents: v.object({ id: v.nullable(v.string()), work_id: v.nullable(v.string()) }),
});

export const receipt = v.object({
  reference: v.nullish(id),
  redirect_url: webAddress,
  redirect_name: words,
  documents_url: webAddress,
});

export const submitReply = v.object({ ...doneReply.entries, ...receipt.entries });

export const documentsReply = v.object({
  reference: v.string(),
  missing: v.array(v.picklist(DOCUMENT_KINDS)),
});

export const banksReply = v.object({ data: v.array(v.object({ code: v.string(), name: v.string() })) });

/** The name is null when no provider is configured or it could not answer. */
export const accountNameReply = v.object({ account_name: v.nullable(v.string()) });

export type Quote = v.InferOutput<typeof quote>;
export type Offer = v.InferOutput<typeof offerReply>;
export type EarlierApplication = v.InferOutput<typeof earlierApplication>;
export type Receipt = v.InferOutput<typeof receipt>;
export type CreatedAccount = v.InferOutput<typeof createAccountReply>;
export type SignedIn = v.InferOutput<typeof signInReply>;
export type Started = v.InferOutput<typeof startReply>;
export type Details = v.InferOutput<typeof detailsReply>;
export type Done = v.InferOutput<typeof doneReply>;
export type Saved = v.InferOutput<typeof savedReply>;
export type Documents = v.InferOutput<typeof documentsReply>;
