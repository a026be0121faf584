/** The pieces that the drawers are made of. */
import { useEffect, useRef, type PropsWithChildren, type ReactNode } from 'react';
import type { PathStep } from '../../../flow/moves.ts';
import { lookOf, type Look } from '../model/marked-chart.ts';
import { LookIcon, LOOKS } from '../diagram/looks.tsx';
import { fullNameOf } from '../../../flow/names.ts';
import { flowNamed, labelAt } from '../replay.ts';
import { hrefOf, type Address } from './address.ts';
import styles from './Drawer.module.css';

type ColumnProps = PropsWithChildren<{ heading: string; actions?: ReactNode }>;

export function Column({ heading, actions, children }: ColumnProps): ReactNode {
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

type FollowingProps = PropsWithChildren<{ current: unknown; isNumbered?: boolean }>;

/** A list that keeps its current item in sight. */
export function Following({ current, isNumbered, children }: FollowingProps): ReactNode {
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

interface StepListProps {
  steps: PathStep[];
  /** How many of them have been taken. */
  taken?: number;
  addressAfter: (count: number) => Address;
}

export function StepList({ steps, taken, addressAfter }: StepListProps): ReactNode {
  const flow = flowNamed(addressAfter(0).flow);
  return (
    <Following current={taken} isNumbered>
      {steps.map(({ move, state }, index) => (
        <li key={index}>
          <a href={hrefOf(addressAfter(index + 1))} aria-current={index + 1 === taken}>
            <Sign look={lookOf(move)} />
            <span>
              {labelAt(flow, steps, index)} <small>{`→\u00a0${fullNameOf(flow.chart, state)}`}</small>
            </span>
          </a>
        </li>
      ))}
    </Following>
  );
}
