import type { ReactNode } from 'react';
import { fullNameOf } from '../../../flow/names.ts';
import type { MarkedState } from '../model/marked-chart.ts';
import { sceneOf } from '../model/model.ts';
import { follow } from '../replay.ts';
import { About } from './About.tsx';
import { hrefOf, moveTo } from './address.ts';
import styles from './Drawer.module.css';
import { Column, Sign, StepList } from './parts.tsx';
import { simulationOf } from './Simulate.tsx';
import { Switch } from './Buttons.tsx';
import { shownFor, stateNamed, type Panes, type ViewProps } from './view.ts';
import { waysIn, waysOut, type WayOut } from './ways.ts';

interface WaysProps extends ViewProps {
  ways: WayOut[];
  far: 'source' | 'target';
}

function Ways({ ways, far, flow, address }: WaysProps): ReactNode {
  const rows = ways.map((way) => (
    <li key={way.id}>
      <Sign look={way.look} />
      <span>
        {way.description}{' '}
        <small hidden={way[far] === ''}>
          {far === 'source' ? 'from' : way.moves ? 'to wherever they were heading, such as' : 'to'}{' '}
          <a
            href={hrefOf(
              way.moves
                ? simulationOf(address.flow, way.moves)
                : { flow: address.flow, state: shownFor(flow, way[far]) },
            )}
          >
            {fullNameOf(flow.chart, way[far])}
          </a>
        </small>
      </span>
    </li>
  ));
  return rows.length > 0 ? <ul className={styles.rows}>{rows}</ul> : <p className={styles.quiet}>None.</p>;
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
  const { here, background } = waysOut(flow, state.id);
  return (
    <>
      <About
        {...props}
        context={
          follow({ flow: flow.chart.id, moves: flow.movesTo(state.id) ?? [] }).at(-1)?.snapshot.context
        }
      />
      <Column heading="Ways in">
        <Ways {...props} ways={waysIn(flow.chart, state.id)} far="source" />
      </Column>
      <Column heading="Ways out">
        <Ways {...props} ways={here} far="target" />
        {background.length > 0 && (
          <details>
            <summary className={styles.quiet}>Other tabs, addresses and being left alone</summary>
            <Ways {...props} ways={background} far="target" />
          </details>
        )}
      </Column>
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
