import type { ReactNode } from 'react';
import { classes } from '../../ui/classes.ts';
import { Icon, type IconName } from '../../ui/Icon.tsx';
import styles from './Points.module.css';

interface PointsProps {
  layout?: 'columns' | 'cards' | 'rows' | 'steps';
  children: ReactNode;
}

/** Short titled paragraphs: benefits, steps, values. */
export function Points({ layout = 'columns', children }: PointsProps): ReactNode {
  const List = layout === 'steps' ? 'ol' : 'ul';
  return <List className={classes(styles.points, styles[layout])}>{children}</List>;
}

type PointProps = { mark: IconName | number; title: string; children: ReactNode };

/** Its mark is an icon, or its number among the steps. */
export function Point({ mark, title, children }: PointProps): ReactNode {
  return (
    <li>
      <span className={styles.mark} aria-hidden="true">
        {typeof mark === 'number' ? mark : <Icon name={mark} size={24} />}
      </span>
      <h3>{title}</h3>
      <p>{children}</p>
    </li>
  );
}
