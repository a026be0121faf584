/** The pieces that the drawers are made of. */
import { useEffect, useRef, type ReactNode } from 'react';
import type { Step } from '../../step.ts';
import { lookOf, type Look } from '../atlas/marked-chart.ts';
import { LookIcon, LOOKS } from '../diagram/looks.tsx';
import { fullNameOf } from '../names.ts';
import { hrefOf, type Address } from './address.ts';
import styles from './Drawer.module.css';

export function Column({
  heading,
  actions,
  children,
}: {
  heading: string;
  actions?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className={styles.column} aria-label={heading}>
      <header>
        <h2>{heading}</h2>
        {actions}
      </header>
      <div>{children}</div>
    </section>
  );
}

export function Sign({ look }: { look: Look }): ReactNode {
  return (
    <svg className={styles.sign} viewBox="0 0 12 12">
      <title>{LOOKS[look].meaning}</title>
      <LookIcon look={look} x={0} y={0} />
    </svg>
  );
}

export function StateLink({ address, state }: { address: Address; state: string }): ReactNode {
  return (
    <a
      href={hrefOf({
        flow: address.flow,
        state,
        view: address.view === 'changes' ? address.view : undefined,
      })}
    >
      {fullNameOf(state)}
    </a>
  );
}

/** A list that keeps its current item in sight. */
export function Following({
  current,
  isNumbered,
  children,
}: {
  current: unknown;
  isNumbered?: boolean;
  children: ReactNode;
}): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    list.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: 'nearest' });
  }, [current]);
  return (
    <ol ref={list} className={isNumbered ? styles.steps : styles.rows}>
      {children}
    </ol>
  );
}

interface StoryProps {
  steps: Step[];
  /** How many of them have been taken. */
  taken?: number;
  addressAfter: (count: number) => Address;
}

export function Story({ steps, taken, addressAfter }: StoryProps): ReactNode {
  return (
    <Following current={taken} isNumbered>
      {steps.map(({ move, state }, index) => (
        <li key={index}>
          <a href={hrefOf(addressAfter(index + 1))} aria-current={index + 1 === taken}>
            <Sign look={lookOf(move)} />
            <span>
              {move.label} <small>{`→\u00a0${fullNameOf(state)}`}</small>
            </span>
          </a>
        </li>
      ))}
    </Following>
  );
}
