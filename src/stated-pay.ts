/** What a visitor told "How much can I borrow?". It reaches the employment step through this tab, never an address. */
import { IDLE_MS } from '../domain/idle.ts';
import { watchIdle } from './idle.ts';
import { sessionStore } from './storage.ts';

const PAY_NAMES = ['net_monthly_income', 'other_obligation'] as const;

const store = sessionStore('site');

export function statedPay(): Record<string, string> {
  return Object.fromEntries(
    PAY_NAMES.map((name) => [name, store.read(name)]).filter(([, text]) => typeof text === 'string'),
  );
}

export function watchStatedPay(): void {
  watchIdle(store, [[IDLE_MS.ABANDON, () => (forgetStatedPay(), true)]]);
}

export function forgetStatedPay(): void {
  for (const name of PAY_NAMES) store.write(name, undefined);
}
