import type { ReactNode } from 'react';
import { classes } from '../../ui/classes.ts';
import { Definitions, type Definition } from '../../ui/Definitions.tsx';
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
  figures: readonly Definition[];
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
        <Definitions className={styles.figures} rows={figures} />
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
