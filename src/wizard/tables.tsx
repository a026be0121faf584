import type { ReactNode } from 'react';
import { classes } from '../ui/classes.ts';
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

function Head({ columns }: Pick<FiguresProps, 'columns'>): ReactNode {
  return (
    <thead>
      <tr>
        {columns.map((column) => (
          <th key={column} scope="col">
            {column}
          </th>
        ))}
      </tr>
    </thead>
  );
}

export function Figures({ columns, rows }: FiguresProps): ReactNode {
  return (
    <table className={styles.figures}>
      <Head columns={columns} />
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

interface ComparedProps {
  columns: readonly [string, string];
  rows: readonly (readonly [label: string, one: string, other: string])[];
}

/** Two versions side by side, each pair under its label. */
export function Compared({ columns, rows }: ComparedProps): ReactNode {
  return (
    <table className={classes(styles.figures, styles.compared)}>
      <Head columns={columns} />
      {rows.map(([label, one, other]) => (
        <tbody key={label}>
          <tr>
            <th scope="rowgroup" colSpan={2}>
              {label}
            </th>
          </tr>
          <tr>
            <td>{one}</td>
            <td>{other}</td>
          </tr>
        </tbody>
      ))}
    </table>
  );
}
