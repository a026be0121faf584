import type { ReactNode } from 'react';

export type Definition = readonly [label: string, value: ReactNode];

interface DefinitionsProps {
  className: string | undefined;
  rows: readonly Definition[];
}

export function Definitions({ className, rows }: DefinitionsProps): ReactNode {
  return (
    <dl className={className}>
      {rows.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
