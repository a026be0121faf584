import { useEffect, useRef, type ReactNode } from 'react';
import { lender } from '../../lender.config.ts';

type PageHeadingProps = { className?: string } & (
  | { children: string; title?: string }
  /** A heading that holds markup needs its title spelt out. */
  | { children: ReactNode; title: string }
);

export function documentTitle(page: string): string {
  return `${page} | ${lender.name}`;
}

let lastTitle: string | undefined;

/** Names the tab, and takes focus on every page after the first so that a screen reader announces it. */
export function PageHeading({ children, title, className }: PageHeadingProps): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);

  useEffect(() => {
    const current = documentTitle(title ?? heading.current?.textContent ?? '');
    document.title = current;
    if (lastTitle !== undefined && lastTitle !== current) heading.current?.focus({ preventScroll: true });
    lastTitle = current;
  }, [children, title]);

  return (
    <h1 ref={heading} tabIndex={-1} className={className}>
      {children}
    </h1>
  );
}
