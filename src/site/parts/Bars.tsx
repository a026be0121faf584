import type { ReactNode } from 'react';
import { formatKobo, type Kobo } from '../../../domain/money.ts';
import styles from './Bars.module.css';

interface BarsProps {
  title: string;
  note: string;
  rows: readonly { label: string; amount: Kobo }[];
}

/** Amounts side by side, each with a bar drawn to scale. */
export function Bars({ title, note, rows }: BarsProps): ReactNode {
  const largest = Math.max(1, ...rows.map(({ amount }) => amount));
  return (
    <figure className={styles.bars}>
      <figcaption>{title}</figcaption>
      <dl>
        {rows.map(({ label, amount }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{formatKobo(amount, true)}</dd>
            <dd aria-hidden="true">
              <svg>
                <rect width={`${Math.round((100 * amount) / largest)}%`} height="100%" rx="5" />
              </svg>
            </dd>
          </div>
        ))}
      </dl>
      <p>{note}</p>
    </figure>
  );
}
