import * as v from 'valibot';
import type { Person } from '../../domain/contract/values.ts';
import type { BvnCheck } from '../db/schema.ts';
import type { Settings } from '../settings.ts';
import { providerClient, ProviderError } from './client.ts';

export interface Dojah {
  /** Whether the BVN is held under these names and this date of birth. Throws when it gave no answer. */
  checkBvn(person: Person): Promise<BvnCheck>;
}

/** A detail may be left out of the reply, which says nothing either way. */
const detail = v.nullish(v.object({ status: v.nullish(v.boolean()) }), {});

const validation = v.object({
  entity: v.object({ bvn: detail, first_name: detail, last_name: detail, date_of_birth: detail }),
});

/** A 400 also reports faults of our own, which say nothing of the applicant. */
const UNKNOWN_BVN = /bvn not found|invalid bvn/i;

export function createDojah(settings: Settings): Dojah | undefined {
  if (!settings.DOJAH_SECRET_KEY || !settings.DOJAH_APP_ID) return undefined;
  const ask = providerClient({
    name: 'Dojah',
    base: settings.DOJAH_URL,
    headers: { AppId: settings.DOJAH_APP_ID, Authorization: settings.DOJAH_SECRET_KEY },
    timeout: settings.PROVIDER_TIMEOUT_MS,
  });

  return {
    async checkBvn({ bvn, firstname, lastname, dob }) {
      const query = new URLSearchParams({
        bvn: bvn ?? '',
        first_name: firstname ?? '',
        last_name: lastname ?? '',
        dob,
      });
      try {
        const { entity } = await ask(`/api/v1/kyc/bvn?${query}`, validation);
        const verdicts = Object.values(entity).map(({ status }) => status);
        if (verdicts.includes(false)) return 'mismatched';
        return verdicts.every(Boolean) ? 'matched' : 'not_made';
      } catch (error) {
        if (error instanceof ProviderError && UNKNOWN_BVN.test(error.said)) return 'mismatched';
        throw error;
      }
    },
  };
}
