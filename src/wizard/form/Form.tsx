import { useEffect, useRef, type ReactNode } from 'react';
import { MESSAGES } from '../../../domain/messages.ts';
import styles from './form.module.css';
import type { Mistake } from './use-answers.ts';

interface FormProps {
  /** Left out in a short form, where each field's own message is already in view. */
  mistakes?: readonly Mistake[];
  onSubmit: () => Promise<void> | void;
  children: ReactNode;
}

function ErrorSummary({ mistakes }: { mistakes: readonly Mistake[] }): ReactNode {
  const summary = useRef<HTMLElement>(null);
  useEffect(() => summary.current?.focus(), [mistakes]);

  function goTo(name: string): void {
    const field = summary.current?.closest('form')?.querySelector(`[data-field="${name}"]`);
    field?.querySelector<HTMLElement>('input, select')?.focus({ preventScroll: true });
    field?.scrollIntoView();
  }

  return (
    <section ref={summary} tabIndex={-1} className={styles.summary} aria-label="There is a problem">
      <h2>There is a problem</h2>
      <ul>
        {mistakes.map(({ name, label, message }) => (
          <li key={name}>
            <button type="button" onClick={() => goTo(name)}>
              {message === MESSAGES.required ? `${label} is missing` : `${label}: ${message}`}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Form({ mistakes = [], onSubmit, children }: FormProps): ReactNode {
  return (
    <form
      noValidate
      className={styles.form}
      onSubmit={(event) => {
        event.preventDefault();
        void onSubmit();
      }}
    >
      {mistakes.length > 0 && <ErrorSummary mistakes={mistakes} />}
      {children}
    </form>
  );
}

export function Group({ legend, children }: { legend: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className={styles.group}>
      <legend>{legend}</legend>
      {children}
    </fieldset>
  );
}
