import { useLayoutEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { Atlas } from '../atlas/atlas.ts';
import { counted, fullNameOf, nameOf } from '../names.ts';
import { hrefOf } from './address.ts';
import { findStates } from './find-states.ts';
import styles from './Search.module.css';

export function Search({ atlas }: { atlas: Atlas }): ReactNode {
  const [query, setQuery] = useState('');
  const box = useRef<HTMLInputElement>(null);
  const results = findStates(
    atlas.flows.map(({ chart }) => chart),
    query,
  );

  useLayoutEffect(() => {
    function focusOnSlash(event: globalThis.KeyboardEvent): void {
      if (event.key !== '/' || event.target === box.current) return;
      event.preventDefault();
      box.current?.focus();
    }
    addEventListener('keydown', focusOnSlash);
    return () => removeEventListener('keydown', focusOnSlash);
  }, []);

  function close(): void {
    box.current?.focus();
    setQuery('');
  }

  function press(event: KeyboardEvent): void {
    const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('input, a')];
    const at = stops.findIndex((stop) => stop === event.target);
    if (event.key === 'Escape') close();
    else if (event.key === 'Enter' && at === 0) stops[1]?.click();
    else if (event.key === 'ArrowDown') stops[at + 1]?.focus();
    else if (event.key === 'ArrowUp') stops[at - 1]?.focus();
    else return;
    event.preventDefault();
  }

  return (
    <div className={styles.search} role="presentation" onKeyDown={press}>
      <input
        ref={box}
        type="search"
        aria-label="Search states"
        placeholder="Search states  ( / )"
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      {query.trim() && (
        <nav className={styles.results} aria-label="Search results" tabIndex={-1}>
          <output>{results.length > 0 ? counted(results.length, 'state') : 'No state matches.'}</output>
          {results.map(({ flow, state: { id, description } }) => (
            <a key={`${flow} ${id}`} href={hrefOf({ flow, state: id })} onClick={close}>
              <strong>{`${nameOf(flow)} › ${fullNameOf(id)}`}</strong> {description}
            </a>
          ))}
        </nav>
      )}
    </div>
  );
}
