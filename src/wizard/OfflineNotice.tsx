import { useSyncExternalStore, type ReactNode } from 'react';
import styles from './WizardLayout.module.css';

function subscribe(onChange: () => void): () => void {
  const events = ['online', 'offline'];
  events.forEach((name) => window.addEventListener(name, onChange));
  return () => events.forEach((name) => window.removeEventListener(name, onChange));
}

export function OfflineNotice(): ReactNode {
  const isOnline = useSyncExternalStore(
    subscribe,
    () => navigator.onLine,
    () => true,
  );
  return (
    <output className={styles.offline}>
      {!isOnline && <span>You are offline. Keep typing: your answers are safe in this tab.</span>}
    </output>
  );
}
