import type { ReactNode } from 'react';
import type { Change } from '../atlas/marked-chart.ts';
import { CHANGES } from '../diagram/looks.tsx';
import { fullNameOf } from '../names.ts';
import { explorePanes } from './Explore.tsx';
import { Column, List, StateLink } from './parts.tsx';
import type { Panes, ViewProps } from './view.ts';

function Row({ change, children }: { change: Change; children: ReactNode }): ReactNode {
  return (
    <li>
      <mark style={{ background: CHANGES[change].colour }}>{CHANGES[change].meaning}</mark>
      <span>{children}</span>
    </li>
  );
}

function isChanged<Part extends { change?: Change | null }>(part: Part): part is Part & { change: Change } {
  return Boolean(part.change);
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
  const states = chart.states.filter(isChanged).map(({ id, change, description }) => (
    <Row key={id} change={change}>
      <StateLink address={address} state={id} /> <small>{description}</small>
    </Row>
  ));
  const transitions = chart.transitions.filter(isChanged).map((way) => (
    <Row key={way.id} change={way.change}>
      {way.description}{' '}
      <small>
        from <StateLink address={address} state={way.source} /> to{' '}
        <StateLink address={address} state={way.target} />
        {way.formerTarget && `, and no longer to ${fullNameOf(way.formerTarget)}`}
      </small>
    </Row>
  ));
  return (
    <>
      <List heading={`States changed since ${against}`} rows={states} ifNone="None in this flow." />
      <List heading={`Transitions changed since ${against}`} rows={transitions} ifNone="None in this flow." />
    </>
  );
}

export function changesPanes(props: ViewProps): Panes {
  return { ...explorePanes(props), drawer: <Changes {...props} /> };
}
