import type { ReactNode } from 'react';
import styles from './tables.module.css';

export type Row = readonly [label: string, value: ReactNode];

export function Rows({ rows }: { rows: readonly Row[] }): ReactNode {
  return (
    <table className={styles.rows}>
      <tbody>
        {rows.map(([label, value]) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            <td>{value}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface FiguresProps {
  columns: readonly string[];
  rows: readonly (readonly string[])[];
}

export function Figures({ columns, rows }: FiguresProps): ReactNode {
  return (
    <table className={styles.figures}>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column} scope="col">
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells) => (
          <tr key={cells[0]}>
            {cells.map((cell, index) => (
              <td key={columns[index]}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
