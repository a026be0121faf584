import type { ReactNode } from 'react';
import { fullNameOf } from '../../../flow/names.ts';
import type { MarkedState, MarkedTransition } from '../model/marked-chart.ts';
import { sceneOf } from '../model/model.ts';
import { follow } from '../replay.ts';
import { About } from './About.tsx';
import { hrefOf, moveTo } from './address.ts';
import styles from './Drawer.module.css';
import { Column, Sign, StepList } from './parts.tsx';
import { simulationOf } from './Simulate.tsx';
import { Switch } from './Buttons.tsx';
import { stateNamed, type Panes, type ViewProps } from './view.ts';
import { waysIn, waysOut } from './ways.ts';

interface WaysProps extends ViewProps {
  heading: string;
  ways: MarkedTransition[];
  far: 'source' | 'target';
}

function Ways({ heading, ways, far, flow, address }: WaysProps): ReactNode {
  const rows = ways.map((way) => (
    <li key={way.id}>
      <Sign look={way.look} />
      <span>
        {way.description}{' '}
        <small hidden={way[far] === ''}>
          {far === 'source' ? 'from' : 'to'}{' '}
          <a href={hrefOf({ flow: address.flow, state: way[far] })}>{fullNameOf(flow.chart, way[far])}</a>
        </small>
      </span>
    </li>
  ));
  return (
    <Column heading={heading}>
      {rows.length > 0 ? <ul className={styles.rows}>{rows}</ul> : <p className={styles.quiet}>None.</p>}
    </Column>
  );
}

function WayHere({ flow, address, state }: ViewProps & { state: MarkedState }): ReactNode {
  const moves = flow.movesTo(state.id, address.way);
  return (
    <Column
      heading="Way here"
      actions={
        <Switch
          options={['usual', 'shortest']}
          value={address.way ?? 'usual'}
          onChange={(way) => moveTo({ ...address, way })}
        />
      }
    >
      {moves?.length ? (
        <StepList
          steps={follow({ flow: address.flow, moves })}
          addressAfter={(count) => simulationOf(address.flow, moves.slice(0, count))}
        />
      ) : (
        <p className={styles.quiet}>{moves ? 'The flow begins here.' : 'Nothing reaches it.'}</p>
      )}
    </Column>
  );
}

function Details(props: ViewProps & { state: MarkedState }): ReactNode {
  const { flow, state } = props;
  return (
    <>
      <About {...props} />
      <Ways {...props} heading="Ways in" ways={waysIn(flow.chart, state.id)} far="source" />
      <Ways {...props} heading="Ways out" ways={waysOut(flow.chart, state.id)} far="target" />
      <WayHere {...props} />
    </>
  );
}

export function explorePanes(props: ViewProps): Panes {
  const state = stateNamed(props.flow, props.address.state);
  // A step with states inside it gets the whole window, until one of them is picked.
  const picked = state && (state.parent || !state.initial) ? state : null;
  return {
    state,
    isOverview: !state,
    marks: { lightOfState: (id) => (id === picked?.id ? 'now' : undefined) },
    scene: picked && sceneOf(props.flow, picked),
    drawer: picked && <Details {...props} state={picked} />,
  };
}
