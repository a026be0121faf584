import * as v from 'valibot';

/** Every search value is text. The router's own parser would read the code `662E41` as a number. */
export function parseSearch(query: string): Record<string, string> {
  return Object.fromEntries(new URLSearchParams(query));
}

export function stringifySearch(search: Record<string, unknown>): string {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(search)) {
    if (typeof value === 'string') query.set(key, value);
  }
  return query.toString().replace(/^./, '?$&');
}

/** A value that makes no sense is left out: a damaged link still opens its page. */
function given(pattern: RegExp): v.OptionalSchema<v.GenericSchema<string | undefined>, undefined> {
  return v.optional(v.fallback(v.optional(v.pipe(v.string(), v.regex(pattern))), undefined));
}

const text = given(/./s);
const figure = given(/^0*[1-9]\d*(\.\d+)?$/);

/** These follow the visitor everywhere, until a navigation sets one to `undefined`. */
export const carried = v.object({ code: text, returncustomer: text });
/** A calculator's APPLY NOW puts its choice in the link. */
export const requestedLoan = v.object({ amount: figure, months: figure });
export const emailedLink = v.object({ email: text, otp: text });
export const keyFactsLink = v.object({ reference: text });

export const documentsLink = v.object({ token: text });
