import type { ReactNode } from 'react';
import { BrandMark } from './BrandMark.tsx';
import styles from './Loading.module.css';

/** Stands in for a page whose code is slow to arrive. */
export function Loading(): ReactNode {
  return (
    <div className={styles.loading}>
      <BrandMark size={56} />
      <output>Loading…</output>
    </div>
  );
}
