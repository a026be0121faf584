import { useRouter } from '@tanstack/react-router';
import { useEffect, useRef, type ReactNode } from 'react';
import { lender } from '../../lender.config.ts';

export function documentTitle(page: string): string {
  return `${page} | ${lender.name}`;
}

let last: { heading: HTMLElement | null; title: string; path: string } | undefined;

/**
 * Names the tab, and takes focus on every screen after the first so that a screen reader announces it. The router
 * moves the window when the address changes; a new screen at the same address brings its own heading into view.
 */
export function PageHeading({ children, title = children }: { children: string; title?: string }): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  const { history } = useRouter();

  useEffect(() => {
    document.title = documentTitle(title);
    const now = { heading: heading.current, title, path: history.location.pathname };
    if (last && (last.heading !== now.heading || last.title !== title)) {
      heading.current?.focus({ preventScroll: true });
      if (last.path === now.path) scrollTo(0, 0);
    }
    last = now;
  }, [title, history]);

  return (
    <h1 ref={heading} tabIndex={-1} data-title={title}>
      {children}
    </h1>
  );
}
