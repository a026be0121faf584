import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { lender } from '../../lender.config.ts';
import { BrandMark } from './BrandMark.tsx';
import styles from './Logo.module.css';

export function Logo(): ReactNode {
  return (
    <Link to="/" className={styles.logo} aria-label={`${lender.name} home`}>
      <BrandMark size={36} />
      {lender.name}
    </Link>
  );
}
