import { useState } from 'react';
import { sessionStore } from '../storage.ts';

const store = sessionStore('site');

/** Text that the visitor set, which is as they left it when they come back to the page. */
export function useRemembered(key: string, initial: string): [string, (text: string) => void] {
  const [text, setText] = useState(() => {
    const kept = store.read(key);
    return typeof kept === 'string' ? kept : initial;
  });
  function remember(next: string): void {
    store.write(key, next);
    setText(next);
  }
  return [text, remember];
}
