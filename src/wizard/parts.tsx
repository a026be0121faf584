/** The small blocks that the flows' screens are made of. */
import { useSyncExternalStore, type ReactNode } from 'react';
import { uploadProgress } from '../api/upload.ts';
import { Button } from '../ui/Button.tsx';
import { Icon, type IconName } from '../ui/Icon.tsx';
import { PageHeading } from '../ui/PageHeading.tsx';
import styles from './parts.module.css';

export function Intro({ heading, children }: { heading: string; children?: ReactNode }): ReactNode {
  return (
    <div className={styles.intro}>
      <PageHeading>{heading}</PageHeading>
      {children && <p>{children}</p>}
    </div>
  );
}

const NOTICE_ICONS = { info: 'info', warning: 'alert', success: 'check' } satisfies Record<string, IconName>;

interface NoticeProps {
  tone?: keyof typeof NOTICE_ICONS;
  children: ReactNode;
}

/** A warning is read out as it appears. */
export function Notice({ tone = 'info', children }: NoticeProps): ReactNode {
  return (
    <div className={styles.notice} data-tone={tone}>
      <Icon name={NOTICE_ICONS[tone]} />
      <div role={tone === 'warning' ? 'alert' : undefined}>{children}</div>
    </div>
  );
}

interface CardProps {
  heading?: string;
  action?: ReactNode;
  children: ReactNode;
}

export function Card({ heading, action, children }: CardProps): ReactNode {
  return (
    <section className={styles.card}>
      {heading && (
        <div className={styles.cardHead}>
          <h2>{heading}</h2>
          {action}
        </div>
      )}
      {children}
    </section>
  );
}

/** Kept on one line, since people copy it by eye. */
export function Reference({ children }: { children: ReactNode }): ReactNode {
  return (
    <strong className={styles.reference} translate="no">
      {children}
    </strong>
  );
}

export function Waiting({ children }: { children: string }): ReactNode {
  return (
    <div className={styles.waiting}>
      <Intro heading="Please wait...">{children}</Intro>
      <progress aria-label="Loading" />
    </div>
  );
}

/** A ref for news that may appear outside the window, as under a button at the foot of a phone's screen. */
export function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView?.({ block: 'nearest' });
}

export function SlowUpload({ onCancel }: { onCancel: () => void }): ReactNode {
  const percent = useSyncExternalStore(uploadProgress.watch, uploadProgress.read);
  return (
    <div ref={reveal} className={styles.waiting}>
      <p role="alert">Still sending your file. This can take a few minutes on a slow network.</p>
      <progress aria-label="Sending" max={100} value={percent} />
      {percent !== undefined && (
        <p>{percent < 100 ? `${percent}% sent` : 'All sent. Waiting for our server…'}</p>
      )}
      <Button variant="quiet" onClick={onCancel}>
        Cancel upload
      </Button>
    </div>
  );
}
