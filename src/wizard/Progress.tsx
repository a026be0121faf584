import type { ReactNode } from 'react';
import { Icon } from '../ui/Icon.tsx';
import styles from './Progress.module.css';

interface ProgressStep {
  name: string;
  isDone: boolean;
  /** Absent for a step that cannot be opened. */
  onOpen?: (() => void) | undefined;
}

interface ProgressProps {
  steps: readonly ProgressStep[];
  /** The index of the step on screen. Past the last one, `caption` stands in for "Step 2 of 5". */
  current: number;
  caption?: string;
  busy: boolean;
}

/** Side navigation on a wide screen; a line of text and a bar on a phone. */
export function Progress({ steps, current, caption, busy }: ProgressProps): ReactNode {
  return (
    <nav aria-label="Steps" className={styles.progress}>
      <p>{current < steps.length ? `Step ${current + 1} of ${steps.length}` : caption}</p>
      <ol className={styles.steps}>
        {steps.map(({ name, isDone, onOpen }, index) => (
          <li
            key={name}
            aria-current={index === current ? 'step' : undefined}
            data-reached={index <= current || undefined}
          >
            <span className={styles.marker} data-done={isDone || undefined} aria-hidden="true">
              {isDone && index !== current ? <Icon name="check" size={16} /> : index + 1}
            </span>
            {onOpen && index !== current ? (
              <button type="button" aria-disabled={busy || undefined} onClick={onOpen}>
                {name}
              </button>
            ) : (
              <span>{name}</span>
            )}
          </li>
        ))}
      </ol>
    </nav>
  );
}
