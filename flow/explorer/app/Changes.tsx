import type { ReactNode } from 'react';
import type { Change } from '../atlas/marked-chart.ts';
import { CHANGES } from '../diagram/looks.tsx';
import { fullNameOf } from '../names.ts';
import styles from './Drawer.module.css';
import { explorePanes } from './Explore.tsx';
import { Column, StateLink } from './parts.tsx';
import type { Panes, ViewProps } from './view.ts';

function Row({ change, children }: { change: Change; children: ReactNode }): ReactNode {
  return (
    <li>
      <mark style={{ background: CHANGES[change].colour }}>{CHANGES[change].meaning}</mark>
      <span>{children}</span>
    </li>
  );
}

function List({ heading, rows }: { heading: string; rows: ReactNode[] }): ReactNode {
  return (
    <Column heading={heading}>
      {rows.length > 0 ? (
        <ul className={styles.rows}>{rows}</ul>
      ) : (
        <p className={styles.quiet}>None in this flow.</p>
      )}
    </Column>
  );
}

function Changes({ atlas: { against }, flow: { chart }, address }: ViewProps): ReactNode {
  if (against === null) {
    return (
      <Column heading="Nothing to compare with yet">
        <p>
          Start the explorer with <code>npm run flow -- --against main</code>, or with any other branch, tag
          or commit. States and transitions that were added, removed or re-routed since then are marked here.
        </p>
      </Column>
    );
  }
  const states = chart.states.flatMap(({ id, change, description }) =>
    change ? (
      <Row key={id} change={change}>
        <StateLink address={address} state={id} /> <small>{description}</small>
      </Row>
    ) : (
      []
    ),
  );
  const transitions = chart.transitions.flatMap(
    ({ id, change, description, source, target, formerTarget }) =>
      change ? (
        <Row key={id} change={change}>
          {description}{' '}
          <small>
            from <StateLink address={address} state={source} /> to{' '}
            <StateLink address={address} state={target} />
            {formerTarget && `, and no longer to ${fullNameOf(formerTarget)}`}
          </small>
        </Row>
      ) : (
        []
      ),
  );
  return (
    <>
      <List heading={`States changed since ${against}`} rows={states} />
      <List heading={`Transitions changed since ${against}`} rows={transitions} />
    </>
  );
}

export function changesPanes(props: ViewProps): Panes {
  return { ...explorePanes(props), drawer: <Changes {...props} /> };
}
