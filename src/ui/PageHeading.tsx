import { useEffect, useRef, type ReactNode } from 'react';
import { lender } from '../../lender.config.ts';

export function documentTitle(page: string): string {
  return `${page} | ${lender.name}`;
}

let lastTitle: string | undefined;

/** Names the tab, and takes focus on every page after the first so that a screen reader announces it. */
export function PageHeading({ children, title = children }: { children: string; title?: string }): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);

  useEffect(() => {
    const current = documentTitle(title);
    document.title = current;
    if (lastTitle !== undefined && lastTitle !== current) heading.current?.focus({ preventScroll: true });
    lastTitle = current;
  }, [title]);

  return (
    <h1 ref={heading} tabIndex={-1}>
      {children}
    </h1>
  );
}
