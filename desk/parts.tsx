import { useEffect, useId, useRef, type ComponentProps, type ReactNode } from 'react';
import { FLAG_WORDS, type Flag } from '../domain/flags.ts';
import { shown, type Answers, type Fields } from '../domain/form.ts';
import { lender } from '../lender.config.ts';
import { Button } from '../src/ui/Button.tsx';
import { Definitions, type Definition } from '../src/ui/Definitions.tsx';
import type { Failure } from './api.ts';
import type { Loaded } from './use-work.ts';

/** Takes the focus when it appears, so that the keyboard and a screen reader carry on from there. */
export function Focused({
  as: Tag,
  ...props
}: { as: 'h1' | 'h2' | 'div' } & ComponentProps<'div'>): ReactNode {
  const element = useRef<HTMLHeadingElement>(null);
  useEffect(() => element.current?.focus(), []);
  return <Tag {...props} ref={element} tabIndex={-1} />;
}

/** The tab's title goes into the browser's history, so it holds no one's name. */
export function Heading({ children, title = children }: { children: string; title?: string }): ReactNode {
  useEffect(() => {
    document.title = `${title} | ${lender.name} desk`;
    scrollTo(0, 0);
  }, [title]);
  return <Focused as="h1">{children}</Focused>;
}

export function Card({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const id = useId();
  return (
    <section className="card" aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
      {children}
    </section>
  );
}

export type Row = Definition;

export function Rows({ rows }: { rows: readonly Row[] }): ReactNode {
  return <Definitions className="rows" rows={rows} />;
}

export function answerRows(fields: Fields, given: object): Row[] {
  const answers: Answers = given as Answers;
  return Object.entries(fields).flatMap(([name, field]) => {
    const answer = answers[name] ?? '';
    const words = field.label.replace(/ you$/, ' the applicant');
    // The loan that was first asked for could be mistaken for the one that was agreed.
    const label = field.isUnlisted ? `${words}, as first asked` : words;
    return answer === '' || field.repeats ? [] : [[label, shown(field, answer)] as const];
  });
}

/** Stands at its box, and takes the keyboard to the form's first box that is wrong. */
export function Mistake({ children }: { children: string }): ReactNode {
  const element = useRef<HTMLParagraphElement>(null);
  useEffect(
    () => element.current?.closest('form')?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus(),
    [],
  );
  return (
    <p ref={element} role="alert" className="error">
      {children}
    </p>
  );
}

interface FieldProps {
  label: string;
  hint?: string | undefined;
  error?: string | undefined;
  children: (props: { id: string; 'aria-describedby': string; 'aria-invalid': boolean }) => ReactNode;
}

export function Field({ label, hint, error, children }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <div id={`${id}-about`}>
        {hint && <p className="muted">{hint}</p>}
        {error && <Mistake>{error}</Mistake>}
      </div>
      {children({ id, 'aria-describedby': `${id}-about`, 'aria-invalid': Boolean(error) })}
    </div>
  );
}

export function Problem({ children }: { children: ReactNode }): ReactNode {
  return (
    <Focused as="div" role="alert" className="notice problem">
      {children}
    </Focused>
  );
}

interface FailedProps {
  failure: Failure | undefined;
  /** Those that are on the screen, which show their own mistakes. */
  boxes: string[];
  /** What to do if the server may have done the work. */
  advice?: string | undefined;
}

export function Failed({ failure, boxes, advice }: FailedProps): ReactNode {
  if (!failure || boxes.some((name) => failure.errors[name])) return null;
  return (
    <Problem>
      {failure.message} {!failure.refusal && advice}
    </Problem>
  );
}

/** What stands in for something that has not loaded, or over it if it could not be loaded again. */
export function Loading({ of: { value, failure, reload } }: { of: Omit<Loaded<unknown>, 'run'> }): ReactNode {
  if (!failure) return value === undefined && <output className="muted">Loading…</output>;
  return (
    <div role="alert" className="notice problem">
      {failure.message} {value !== undefined && 'This may be out of date. '}
      <Button variant="quiet" onClick={reload}>
        Try again
      </Button>
    </div>
  );
}

export function FlagTags({ flags }: { flags: readonly Flag[] }): ReactNode {
  if (flags.length === 0) return <span className="muted">None</span>;
  return (
    <div className="tags">
      {flags.map((flag) => (
        <span key={flag} className="tag flag" title={FLAG_WORDS[flag].meaning}>
          {FLAG_WORDS[flag].name}
        </span>
      ))}
    </div>
  );
}

export function Table({
  name,
  columns,
  rows,
}: {
  name: string;
  columns: string[];
  rows: ReactNode[][];
}): ReactNode {
  return (
    <table aria-label={name}>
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
        {rows.map((cells, row) => (
          <tr key={row}>
            {cells.map((cell, at) => (
              <td key={columns[at]} data-column={columns[at]}>
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
