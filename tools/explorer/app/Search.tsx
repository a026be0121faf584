import { useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { fullNameOf, inWords } from '../../../flow/names.ts';
import { counted } from '../names.ts';
import { linkTo, whereOf } from '../wording/where.ts';
import { hrefOf } from './address.ts';
import { findStates, findWording } from './find.ts';
import styles from './Search.module.css';
import { useKeys } from './use-keys.ts';
import type { ExplorerModel } from './use-model.ts';
import { shownFor } from './view.ts';

export function Search({ model }: { model: ExplorerModel }): ReactNode {
  const [query, setQuery] = useState('');
  const box = useRef<HTMLInputElement>(null);
  const states = findStates(
    model.flows.map(({ chart }) => chart),
    query,
  ).map(({ chart, state: { id, description } }) => ({
    href: hrefOf({
      flow: chart.id,
      state: shownFor(
        model.flows.find((flow) => flow.chart === chart),
        id,
      ),
    }),
    name: `${inWords(chart.id)} › ${fullNameOf(chart, id)}`,
    detail: description,
  }));
  const wording = model.flows.flatMap((flow) =>
    findWording(flow, query).map((one) => ({
      href: linkTo(flow, one),
      name: one.text.split('\n', 1).join(),
      detail: `${one.kind}, in ${inWords(flow.chart.id)} › ${whereOf(flow, { ...one, screens: one.screens.slice(0, 3), fields: one.fields.slice(0, 2) })}`,
    })),
  );

  useKeys({ '/': () => box.current?.focus() });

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
        aria-label="Search screens and wording"
        placeholder="Search screens and wording  ( / )"
        value={query}
        onFocus={model.wantWording}
        onChange={({ target }) => setQuery(target.value)}
      />
      {query.trim() && (
        <nav className={styles.results} aria-label="Search results" tabIndex={-1}>
          <output>{`${counted(states.length, 'state')} and ${counted(wording.length, 'piece')} of wording`}</output>
          {[...states, ...wording].map(({ href, name, detail }, at) => (
            <a key={at} href={href} onClick={close}>
              <strong>{name}</strong> {detail}
            </a>
          ))}
        </nav>
      )}
    </div>
  );
}
