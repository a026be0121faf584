import { accountNameReply, banksReply } from '../../domain/contract/replies.ts';
import type { Bank } from '../../domain/banks.ts';
import type { Lookups } from '../wizard/lookups.ts';
import { client } from './client.ts';

const BANKS_ADDRESS: string = import.meta.env.VITE_BANKS_URL || '/banks';

async function fetchBanks(): Promise<Bank[] | null> {
  const outcome = await client.get(BANKS_ADDRESS, { reply: banksReply });
  if (outcome.kind !== 'ok' || outcome.value.data.length === 0) return null;
  // Published lists repeat some codes.
  return [...new Map(outcome.value.data.map((bank) => [bank.code, bank])).values()];
}

export function httpLookups(currentToken: () => string | null): Lookups {
  let banks: Promise<Bank[] | null> | undefined;
  let hasNames = true;
  return {
    banks: () => (banks ??= fetchBanks()),
    async accountHolder(bank_code, account_number) {
      const token = currentToken();
      if (!token || !hasNames) return null;
      const outcome = await client.post(
        '/application/account-name',
        { bank_code, account_number },
        { token, reply: accountNameReply, isOptional: true },
      );
      hasNames = outcome.kind !== 'unsupported';
      if (outcome.kind === 'refused') return { name: null };
      return outcome.kind === 'ok' && outcome.value.account_name
        ? { name: outcome.value.account_name }
        : null;
    },
  };
}
