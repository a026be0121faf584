/** What survives a reload. Never a snapshot: that would repeat a call, hold a PIN and lose its timers. */
import * as v from 'valibot';
import * as reply from '../../domain/contract/replies.ts';
import { NO_APPLICATION, type LoanContext } from './context.ts';

const VERSION = 1;

/** Each part stands alone, so one damaged part costs only itself. */
function orNull<Output>(schema: v.GenericSchema<unknown, Output>): v.GenericSchema<unknown, Output | null> {
  return v.fallback(v.nullable(schema), null);
}

const text = v.fallback(v.optional(v.string()), undefined);

const application = v.object({
  loanId: v.nullable(v.string()),
  revision: orNull(v.number()),
  isBehind: v.fallback(v.boolean(), true),
  personal: orNull(reply.savedPersonal),
  employment: orNull(reply.savedEmployment),
  idFile: orNull(v.string()),
  workIdFile: orNull(v.string()),
  ceiling: orNull(reply.offerReply),
  quote: orNull(reply.quote),
  accepted: orNull(reply.quote),
  account: orNull(reply.savedAccount),
  wereAccountsCleared: v.fallback(v.boolean(), false),
  clearedAccount: orNull(reply.savedAccount),
});

const draft = v.object({
  version: v.fallback(v.number(), 0),
  code: orNull(v.string()),
  wish: orNull(v.object({ amount: v.number(), months: v.number() })),
  session: orNull(v.object({ token: v.string(), email: v.string() })),
  applicant: v.fallback(
    v.object({ firstname: text, lastname: text, bvn: text, dob: text, email: text, telephone: text }),
    {},
  ),
  application: v.fallback(application, NO_APPLICATION),
  earlier: v.fallback(v.array(reply.earlierApplication), []),
  receipt: orNull(reply.receipt),
});

export type Draft = Partial<v.InferOutput<typeof draft>>;

export function toDraft(context: LoanContext): Draft {
  const { code, wish, session, applicant, application, earlier, receipt } = context;
  // From the moment of submitting, a reload must land on the receipt, signed out.
  if (receipt) return { version: VERSION, code, receipt };
  return { version: VERSION, code, wish, session, applicant, application, earlier };
}

export function fromDraft(stored: unknown): Partial<LoanContext> {
  const parsed = v.safeParse(draft, stored);
  if (!parsed.success) return {};
  const { version, application, ...rest } = parsed.output;
  // Another version's answers may mean something else. With the token, the server sends them again.
  if (version !== VERSION) return rest;
  return { ...rest, application: { ...application, ceiling: application.quote && application.ceiling } };
}
