import { useId, type ReactNode } from 'react';
import { useController, type RefCallBack } from 'react-hook-form';
import { afterPress } from './after-press.ts';
import styles from './form.module.css';
import type { FieldProps } from './use-answers.ts';

interface Frame {
  id: string;
  name: string;
  label: string;
  hint: ReactNode;
  error: string | undefined;
  isListed?: boolean;
}

interface Described {
  'aria-describedby': string;
  'aria-invalid': true | undefined;
}

export function describedBy({ id, error }: Pick<Frame, 'id' | 'error'>): Described {
  return { 'aria-describedby': `${id}-about`, 'aria-invalid': error ? true : undefined };
}

export type ControlProps = Omit<FieldProps, 'kind'>;

interface Wired {
  frame: Frame;
  value: string;
  change: (value: string) => void;
  input: Described & { id: string; name: string; ref: RefCallBack; onBlur: () => void };
}

export function useField({ control, name, label, hint, isLocked, isListed }: ControlProps): Wired {
  const id = useId();
  const { field, fieldState } = useController({ control, name });
  const frame = { id, name, label, hint, isListed, error: fieldState.error?.message };
  return {
    frame,
    value: field.value,
    change: (value) => !isLocked && field.onChange(value),
    input: { id, name, ref: field.ref, onBlur: () => afterPress(field.onBlur), ...describedBy(frame) },
  };
}

interface FieldFrameProps extends Frame {
  /** Several controls under one legend. */
  isGroup?: boolean;
  children: ReactNode;
}

export function About({ id, hint, error, isListed }: Frame): ReactNode {
  return (
    <div id={`${id}-about`} aria-live={isListed ? undefined : 'polite'}>
      {hint && <p className={styles.hint}>{hint}</p>}
      {error && <p className={styles.error}>{error}</p>}
    </div>
  );
}

/** Label, hint and error stand above the control, where a phone's keyboard cannot hide them. */
export function FieldFrame({ isGroup, children, ...frame }: FieldFrameProps): ReactNode {
  const Wrapper = isGroup ? 'fieldset' : 'div';
  return (
    <Wrapper className={styles.field} data-field={frame.name} data-invalid={frame.error ? '' : undefined}>
      {isGroup ? <legend>{frame.label}</legend> : <label htmlFor={frame.id}>{frame.label}</label>}
      <About {...frame} />
      {children}
    </Wrapper>
  );
}
