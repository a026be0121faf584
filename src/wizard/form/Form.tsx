import { useEffect, useRef, type ReactNode } from 'react';
import { MESSAGES } from '../../../domain/messages.ts';
import { StepActions } from '../Actions.tsx';
import { SlowUpload } from '../parts.tsx';
import styles from './form.module.css';
import type { FormView, Mistake } from './use-answers.ts';

interface FormProps {
  /** Left out in a short form, where each field's own message is already in view. */
  mistakes?: readonly Mistake[];
  onSubmit: () => Promise<void> | void;
  children: ReactNode;
}

function ErrorSummary({ mistakes }: { mistakes: readonly Mistake[] }): ReactNode {
  const summary = useRef<HTMLElement>(null);
  useEffect(() => {
    summary.current?.focus();
    // Focus alone would centre a long list, with its first lines off the top or under the toast.
    if (summary.current && summary.current.offsetHeight > innerHeight / 2) summary.current.scrollIntoView();
  }, [mistakes]);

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
      // Before the scripts arrive, or without them, no answer may end up in the address.
      method="post"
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

export interface StepFormProps extends Omit<FormProps, 'children'> {
  view: FormView;
}

/** A form that ends in BACK and CONTINUE. */
export function StepForm({ view, children, ...form }: StepFormProps & { children: ReactNode }): ReactNode {
  return (
    <Form {...form}>
      {children}
      <StepActions view={view} />
      {view.snapshot.hasTag('slow') && <SlowUpload onCancel={() => view.send({ type: 'CANCEL' })} />}
    </Form>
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
