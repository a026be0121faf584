import { createLink } from '@tanstack/react-router';
import type { ComponentProps, MouseEvent, ReactNode } from 'react';
import styles from './Button.module.css';
import { classes } from './classes.ts';

interface Look {
  variant?: 'primary' | 'secondary' | 'quiet';
}

export interface ButtonProps extends ComponentProps<'button'>, Look {
  /** Disabled, with a spinner. */
  busy?: boolean;
}

function ignore(event: MouseEvent): void {
  event.preventDefault();
}

/** Never natively disabled, which would throw away the keyboard's focus: it swallows clicks instead. */
export function Button({
  variant = 'primary',
  busy = false,
  disabled = false,
  className,
  onClick,
  ...props
}: ButtonProps): ReactNode {
  const inactive = busy || disabled;
  return (
    <button
      type="button"
      {...props}
      className={classes(styles.button, styles[variant], busy && styles.busy, className)}
      aria-disabled={inactive || undefined}
      onClick={inactive ? ignore : onClick}
    />
  );
}

/** Looks like a button and leads to any address. */
export function ButtonAnchor({
  variant = 'primary',
  className,
  children,
  ...props
}: ComponentProps<'a'> & Look): ReactNode {
  return (
    <a {...props} className={classes(styles.button, styles[variant], className)}>
      {children}
    </a>
  );
}

/** Looks like a button and leads to a route. */
export const ButtonLink = createLink(ButtonAnchor);
