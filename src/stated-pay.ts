/** What a visitor told "How much can I borrow?". It reaches the employment step through this tab, never an address. */
import { sessionStore } from './storage.ts';

const PAY_NAMES = ['net_monthly_income', 'other_obligation'] as const;

const store = sessionStore('site');

export function statedPay(): Record<string, string> {
  return Object.fromEntries(
    PAY_NAMES.map((name) => [name, store.read(name)]).filter(([, text]) => typeof text === 'string'),
  );
}

export function forgetStatedPay(): void {
  for (const name of PAY_NAMES) store.write(name, undefined);
}
