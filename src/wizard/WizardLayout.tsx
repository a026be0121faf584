import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { classes } from '../ui/classes.ts';
import { PhoneLink } from '../ui/ContactLinks.tsx';
import { Footer } from '../ui/Footer.tsx';
import { Logo } from '../ui/Logo.tsx';
import { SandboxLabel } from '../ui/SandboxLabel.tsx';
import { notePress } from './form/after-press.ts';
import { OfflineNotice } from './OfflineNotice.tsx';
import { Toasts } from './Toasts.tsx';
import { useKeptFocus } from './use-kept-focus.ts';
import styles from './WizardLayout.module.css';

interface WizardLayoutProps {
  /** The chart's dotted state path, for QA's tools. */
  state: string;
  progress: ReactNode;
  /** The way out, for someone who is signed in. Anyone else gets the way in. */
  signOut?: ReactNode;
  dialog?: ReactNode;
  children: ReactNode;
}

export function WizardLayout({ state, progress, signOut, dialog, children }: WizardLayoutProps): ReactNode {
  const noteFocus = useKeptFocus();
  return (
    <div data-state={state} onMouseDownCapture={notePress} onFocus={noteFocus}>
      <div inert={Boolean(dialog)}>
        <div className={styles.page}>
          <header className={classes('on-brand', styles.side)}>
            <div className={styles.sticky}>
              <div className={styles.brand}>
                <Logo />
                <SandboxLabel />
              </div>
              {progress}
              <p className={styles.account}>
                {signOut || <Link to="/loan-application/status">My application</Link>}
              </p>
              <p className={styles.help}>
                Need a hand? <PhoneLink />
              </p>
            </div>
          </header>
          <main className={styles.main}>
            <OfflineNotice />
            <div className={styles.content}>{children}</div>
          </main>
        </div>
        <Footer />
      </div>
      {dialog}
      <Toasts />
    </div>
  );
}
