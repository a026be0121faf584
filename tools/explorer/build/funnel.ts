/** Reads what `loan-wizard funnel --json` prints. */
import { readFileSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import * as v from 'valibot';

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const step = v.pipe(
  v.object({ step: v.string(), reached: count, left: count }),
  v.check(({ reached, left }) => left <= reached, 'More left this step than reached it'),
);
const funnels = v.array(v.object({ code: v.nullable(v.string()), steps: v.array(step) }));

export type Funnel = v.InferOutput<typeof funnels>;

export function readFunnel(file: string): Funnel {
  const refusal = (cause: string): Error =>
    new Error(`${file} is not a funnel: ${cause}. Make one with: loan-wizard funnel --json > funnel.json`);
  let json: unknown;
  try {
    // Windows PowerShell saves as UTF-16.
    json = JSON.parse(legacyHookDecode(readFileSync(file)));
  } catch (error) {
    throw refusal(
      error instanceof SyntaxError ? 'it is not JSON' : 'there is no such file, or it cannot be read',
    );
  }
  if (!Array.isArray(json)) throw refusal('it is not a list of referral codes');
  const { success, output, issues } = v.safeParse(funnels, json);
  if (success) return output;
  throw refusal(`${v.getDotPath(issues[0])} is missing or wrong (${issues[0].message})`);
}
