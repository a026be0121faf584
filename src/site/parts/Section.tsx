import type { ReactNode } from 'react';
import { classes } from '../../ui/classes.ts';
import styles from './Section.module.css';

interface SectionProps {
  heading: string;
  lead?: string;
  action?: ReactNode;
  tone?: 'white' | 'sand';
  /** On a wide screen, sets the content beside the heading. */
  split?: boolean;
  children: ReactNode;
}

export function Section({ heading, lead, action, tone, split, children }: SectionProps): ReactNode {
  return (
    <section className={classes(styles.section, tone && styles[tone])}>
      <div className={classes('container', styles.inner, split && styles.split)}>
        <div className={styles.intro}>
          <h2>{heading}</h2>
          {lead && <p>{lead}</p>}
          {action}
        </div>
        {children}
      </div>
    </section>
  );
}

/** A page's last word: one sentence and the next step. */
export function Closing({ heading, children }: Pick<SectionProps, 'heading' | 'children'>): ReactNode {
  return (
    <section className={styles.closing}>
      <div className="container">
        <h2>{heading}</h2>
        {children}
      </div>
    </section>
  );
}
