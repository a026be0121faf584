import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { lender } from '../../lender.config.ts';
import { BrandMark } from './BrandMark.tsx';
import { classes } from './classes.ts';
import styles from './Logo.module.css';

/** More letters than this do not fit on one line of a phone's header. */
const LONG_NAME = 18;

export function Logo(): ReactNode {
  return (
    <Link
      to="/"
      className={classes(styles.logo, lender.name.length > LONG_NAME && styles.long)}
      aria-label={`${lender.name} home`}
    >
      <BrandMark size={36} />
      {lender.name}
    </Link>
  );
}
