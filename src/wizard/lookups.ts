import { createContext, use, useEffect, useState } from 'react';
import { BUILT_IN_BANKS, type Bank } from '../../domain/banks.ts';

/** Reference data for the fields. It only ever helps: no lookup changes the state or holds up a step. */
export interface Lookups {
  banks: () => Promise<readonly Bank[] | null>;
  /** Null when nobody could say; a null name when the bank does not know the account. */
  accountHolder: (bankCode: string, accountNumber: string) => Promise<{ name: string | null } | null>;
}

export const LookupsContext = createContext<Lookups>({
  banks: () => Promise.resolve(null),
  accountHolder: () => Promise.resolve(null),
});

/** What a stable `load` resolves to. Null until then, and for good if it fails. */
export function useLoaded<Value>(load: () => Promise<Value | null>): Value | null {
  const [loaded, setLoaded] = useState<{ load: typeof load; value: Value | null }>();
  useEffect(() => {
    let isCurrent = true;
    void load()
      .catch(() => null)
      .then((value) => isCurrent && setLoaded({ load, value }));
    return () => {
      isCurrent = false;
    };
  }, [load]);
  return loaded?.load === load ? loaded.value : null;
}

export function useBanks(): readonly Bank[] {
  return useLoaded(use(LookupsContext).banks) ?? BUILT_IN_BANKS;
}
