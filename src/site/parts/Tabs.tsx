import { useId, type KeyboardEvent, type ReactNode } from 'react';
import { useRemembered } from '../use-remembered.ts';
import styles from './Tabs.module.css';

interface TabsProps<Name extends string> {
  label: string;
  names: readonly [Name, ...Name[]];
  switchOnHover?: boolean;
  children: (selected: Name) => ReactNode;
}

/** Focus selects a tab, and the arrow keys move it. */
export function Tabs<Name extends string>({
  label,
  names,
  switchOnHover,
  children,
}: TabsProps<Name>): ReactNode {
  const [remembered, select] = useRemembered(label, names[0]);
  const selected = names.find((name) => name === remembered) ?? names[0];
  const id = useId();

  function moveFocus(event: KeyboardEvent, from: number): void {
    const targets: Record<string, number> = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: -1 };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    document.getElementById(`${id}${names[(target + names.length) % names.length]}`)?.focus();
  }

  return (
    <div className={styles.tabs}>
      <div role="tablist" aria-label={label}>
        {names.map((name, index) => (
          <button
            key={name}
            id={`${id}${name}`}
            type="button"
            role="tab"
            aria-selected={name === selected}
            aria-controls={id}
            tabIndex={name === selected ? 0 : -1}
            onClick={() => select(name)}
            onFocus={() => select(name)}
            onMouseEnter={switchOnHover ? () => select(name) : undefined}
            onKeyDown={(event) => moveFocus(event, index)}
          >
            {name}
          </button>
        ))}
      </div>
      <div id={id} role="tabpanel" aria-labelledby={`${id}${selected}`}>
        {children(selected)}
      </div>
    </div>
  );
}
