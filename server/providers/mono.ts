import * as v from 'valibot';
import { opaque } from '../../domain/rules.ts';
import type { Settings } from '../settings.ts';
import { providerClient } from './client.ts';

export interface Mono {
  /** The address of the page where the customer links a bank account. `ref` comes back in the webhook. */
  startLinking(customer: { name: string; email: string }, ref: string, returnUrl: string): Promise<string>;
}

/** The applicant's browser opens this address, so it must be a web page and never a script. */
const initiated = v.object({ data: v.object({ mono_url: v.pipe(v.string(), v.regex(/^https?:\/\/\S+$/)) }) });

export const accountConnected = v.object({
  event: v.literal('mono.events.account_connected'),
  data: v.object({ id: v.pipe(opaque, v.nonEmpty()), meta: v.object({ ref: opaque }) }),
});

export function createMono(settings: Settings): Mono | undefined {
  if (!settings.MONO_SECRET_KEY) return undefined;
  const ask = providerClient({
    name: 'Mono',
    base: settings.MONO_URL,
    headers: { 'mono-sec-key': settings.MONO_SECRET_KEY },
    timeout: settings.PROVIDER_TIMEOUT_MS,
  });

  return {
    async startLinking(customer, ref, redirect_url) {
      const body = { customer, scope: 'auth', meta: { ref }, redirect_url };
      return (await ask('/v2/accounts/initiate', initiated, body)).data.mono_url;
    },
  };
}
