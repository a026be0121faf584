import type { ReactNode } from 'react';
import { classes } from '../../ui/classes.ts';
import { PageHeading } from '../../ui/PageHeading.tsx';
import styles from './Hero.module.css';
import { Lagoon } from './Lagoon.tsx';

interface HeroProps {
  eyebrow: string;
  heading: string;
  /** For the browser's tab. */
  title: string;
  lead: string;
  actions: ReactNode;
  figures: readonly { label: string; value: string }[];
  picture?: ReactNode;
}

/** Opens a landing page. */
export function Hero({ eyebrow, heading, title, lead, actions, figures, picture }: HeroProps): ReactNode {
  return (
    <div className="on-brand">
      <div className={classes('container', styles.hero)}>
        <div className={styles.words}>
          <p className={styles.eyebrow}>{eyebrow}</p>
          <PageHeading title={title}>{heading}</PageHeading>
          <p className={styles.lead}>{lead}</p>
          <div className={styles.actions}>{actions}</div>
        </div>
        {picture ?? <Lagoon />}
        <dl className={styles.figures}>
          {figures.map(({ label, value }) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </div>
    </div>
  );
}

/** Opens a page that is there to be read. */
export function Banner({ heading, lead }: Pick<HeroProps, 'heading' | 'lead'>): ReactNode {
  return (
    <div className="on-brand">
      <div className={classes('container', styles.banner)}>
        <div className={styles.words}>
          <PageHeading>{heading}</PageHeading>
          <p className={styles.lead}>{lead}</p>
        </div>
        <Lagoon />
      </div>
    </div>
  );
}
