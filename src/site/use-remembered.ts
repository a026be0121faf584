import { useSyncExternalStore } from 'react';
import { sessionStore, watchStores } from '../storage.ts';

const store = sessionStore('site');

/** Text that the visitor set, which is as they left it when they come back to the page. */
export function useRemembered(key: string, initial: string): [string, (text: string) => void] {
  const text = useSyncExternalStore(
    watchStores,
    () => store.read(key),
    () => initial,
  );
  return [typeof text === 'string' ? text : initial, (next) => store.write(key, next)];
}
