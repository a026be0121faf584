import type { ReactNode } from 'react';
import styles from './SandboxLabel.module.css';

/** The server sets `data-mode` on the page, so one build serves both modes. */
export function SandboxLabel(): ReactNode {
  return (
    <span className={styles.label} title="A trial site: no real loan is made. Use made-up details.">
      Sandbox
    </span>
  );
}
