import { useRef, type ReactNode } from 'react';
import { Button } from '../../ui/Button.tsx';
import { Footer } from '../../ui/Footer.tsx';
import { Header } from './Header.tsx';
import styles from './SiteLayout.module.css';

export function SiteLayout({ children }: { children: ReactNode }): ReactNode {
  const main = useRef<HTMLElement>(null);
  return (
    <div className={styles.layout}>
      {/* A button, as the address's fragment belongs to the router. */}
      <Button className={styles.skip} onClick={() => main.current?.focus()}>
        Skip to content
      </Button>
      <Header />
      <main ref={main} tabIndex={-1}>
        {children}
      </main>
      <Footer />
    </div>
  );
}
