import { useEffect, useId, useRef, useState, type ReactNode } from 'react';
import { Icon, type IconName } from '../ui/Icon.tsx';
import styles from './Dialog.module.css';

interface DialogProps {
  icon: IconName;
  title: string;
  onEscape?: () => void;
  children: ReactNode;
}

/** The layout makes the page behind it inert. `showModal` would do that too, but would also bury the toasts. */
export function Dialog({ icon, title, onEscape, children }: DialogProps): ReactNode {
  const titleId = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const [opener] = useState(() => document.activeElement);

  useEffect(() => {
    const control = dialog.current?.querySelector<HTMLElement>('input:not([hidden]), button');
    // With a large font the first control is out of sight, and scrolling to it would pass the words.
    const isInView = control && control.getBoundingClientRect().top < innerHeight;
    (isInView ? control : dialog.current?.querySelector('h2'))?.focus({ preventScroll: true });
  }, [title]);

  useEffect(
    () => () => {
      // A dialog that came with its page has no opener to go back to.
      for (const target of [opener, document.querySelector('main h1')])
        if (target instanceof HTMLElement && document.activeElement === document.body) target.focus();
    },
    [opener],
  );

  useEffect(() => {
    function handleKey({ key }: KeyboardEvent): void {
      if (key === 'Escape') onEscape?.();
    }
    document.addEventListener('keydown', handleKey);
    return () => document.removeEventListener('keydown', handleKey);
  }, [onEscape]);

  return (
    <div className={styles.backdrop}>
      <dialog ref={dialog} open aria-modal="true" aria-labelledby={titleId} className={styles.dialog}>
        <span className={styles.badge}>
          <Icon name={icon} size={26} />
        </span>
        <h2 id={titleId} tabIndex={-1}>
          {title}
        </h2>
        {children}
      </dialog>
    </div>
  );
}
