import type { ReactNode } from 'react';
import { classes } from '../../ui/classes.ts';
import { Icon, type IconName } from '../../ui/Icon.tsx';
import styles from './Points.module.css';

export interface Point {
  /** Without one, the point shows its number. */
  icon?: IconName;
  title: string;
  text: ReactNode;
}

interface PointsProps {
  points: readonly Point[];
  layout?: 'columns' | 'cards' | 'rows' | 'steps';
}

/** Short titled paragraphs: benefits, steps, values. */
export function Points({ points, layout = 'columns' }: PointsProps): ReactNode {
  const List = layout === 'steps' ? 'ol' : 'ul';
  return (
    <List className={classes(styles.points, styles[layout])}>
      {points.map(({ icon, title, text }, index) => (
        <li key={title}>
          <span className={styles.mark} aria-hidden="true">
            {icon ? <Icon name={icon} size={24} /> : index + 1}
          </span>
          <h3>{title}</h3>
          <p>{text}</p>
        </li>
      ))}
    </List>
  );
}
