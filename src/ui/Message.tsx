import type { ReactNode } from 'react';
import { Icon, type IconName } from './Icon.tsx';
import styles from './Message.module.css';
import { PageHeading } from './PageHeading.tsx';

interface MessageProps {
  icon: IconName;
  heading: string;
  children: ReactNode;
  actions: ReactNode;
}

/** A page that says one thing and offers the way on. */
export function Message({ icon, heading, children, actions }: MessageProps): ReactNode {
  return (
    <div className={styles.message}>
      <span className={styles.badge}>
        <Icon name={icon} size={36} />
      </span>
      <PageHeading>{heading}</PageHeading>
      {children}
      <div className={styles.actions}>{actions}</div>
    </div>
  );
}
