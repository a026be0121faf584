/** The small blocks that the flows' screens are made of. */
import type { MouseEvent, ReactNode } from 'react';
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

export function Notice({ tone = 'info', children }: NoticeProps): ReactNode {
  return (
    <div className={styles.notice} data-tone={tone}>
      <Icon name={NOTICE_ICONS[tone]} />
      <div>{children}</div>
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
  return <strong className={styles.reference}>{children}</strong>;
}

export type Fact = readonly [label: string, value: ReactNode];

/** Rows whose value is null are left out. */
export function Facts({ facts }: { facts: readonly Fact[] }): ReactNode {
  return (
    <table className={styles.facts}>
      <tbody>
        {facts.map(
          ([label, value]) =>
            value !== null && (
              <tr key={label}>
                <th scope="row">{label}</th>
                <td>{value}</td>
              </tr>
            ),
        )}
      </tbody>
    </table>
  );
}

interface FiguresProps {
  columns: readonly string[];
  rows: readonly (readonly string[])[];
}

export function Figures({ columns, rows }: FiguresProps): ReactNode {
  return (
    <table className={styles.figures}>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column} scope="col">
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells) => (
          <tr key={cells[0]}>
            {cells.map((cell, index) => (
              <td key={columns[index]}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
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

/** It appears under the button that was pressed, which on a phone is often the foot of the screen. */
function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView?.({ block: 'nearest' });
}

export function SlowUpload({ onCancel }: { onCancel: () => void }): ReactNode {
  return (
    <div ref={reveal} className={styles.waiting}>
      <output>Still sending your file. This can take a few minutes on a slow network.</output>
      <progress aria-label="Sending" />
      <Button variant="quiet" onClick={onCancel}>
        Cancel upload
      </Button>
    </div>
  );
}

/** A field's error appears on blur and would move the button from under a finger that is already down. */
function keepFocusInField(event: MouseEvent): void {
  event.preventDefault();
}

/** The second half of a double click must not press the button that the next screen puts in the same place. */
function pressOnce(event: MouseEvent): void {
  if (event.detail > 1) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.target instanceof HTMLElement) event.target.focus();
}

export function Actions({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className={styles.actions} onMouseDownCapture={keepFocusInField} onClickCapture={pressOnce}>
      {children}
    </div>
  );
}

interface StepActionsProps {
  busy: boolean;
  onBack: () => void;
  /** Absent in a form, whose main button submits it. */
  onNext?: () => void;
  next?: string;
  canGoOn?: boolean;
}

export function StepActions({
  busy,
  onBack,
  onNext,
  next = 'CONTINUE',
  canGoOn = true,
}: StepActionsProps): ReactNode {
  return (
    <Actions>
      <Button variant="secondary" disabled={busy} onClick={onBack}>
        BACK
      </Button>
      <Button type={onNext ? 'button' : 'submit'} busy={busy} disabled={!canGoOn} onClick={onNext}>
        {next}
      </Button>
    </Actions>
  );
}
