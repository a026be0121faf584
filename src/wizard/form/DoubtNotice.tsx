import { useEffect, useRef, type MouseEvent, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../parts.tsx';
import styles from './form.module.css';
import type { Asked, FieldProps } from './use-answers.ts';

/** The notice goes when its form is sent, and the form's own button shows the wait. */
function focusMainButton({ currentTarget: { form } }: MouseEvent<HTMLButtonElement>): void {
  [...(form?.querySelectorAll<HTMLElement>('[type=submit]') ?? [])].pop()?.focus();
}

/** Stands under its field until the answer changes. The first on a form takes the focus. */
export function DoubtNotice({
  control,
  name,
  asked,
}: Pick<FieldProps, 'control' | 'name'> & { asked: Asked }): ReactNode {
  const notice = useRef<HTMLDivElement>(null);
  const { doubt, isAbout, isFirst, mend } = asked;
  const { question, meant } = doubt;
  useEffect(() => {
    if (!isFirst) return;
    notice.current?.focus({ preventScroll: true });
    notice.current?.scrollIntoView?.({ block: 'center' });
  }, [doubt, isFirst]);

  if (!isAbout(useWatch({ control, name }))) return null;
  return (
    <div ref={notice} tabIndex={-1}>
      <Notice tone="warning">
        <p>{question}</p>
        <div className={styles.choices}>
          {meant && (
            <Button variant="secondary" onClick={() => mend(meant)}>
              Yes, use that
            </Button>
          )}
          <Button variant="quiet" type="submit" onClick={focusMainButton}>
            Keep what I typed
          </Button>
        </div>
      </Notice>
    </div>
  );
}
