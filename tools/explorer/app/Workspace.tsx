import type { ReactNode } from 'react';
import type { MarkedState } from '../model/marked-chart.ts';
import { goTo, moveTo, type Address } from './address.ts';
import { DiagramPane } from './DiagramPane.tsx';
import { deviceOf, DeviceSwitch, Scaled } from './devices.tsx';
import { ScreenFrame } from './ScreenFrame.tsx';
import { awaited, Choices, simulationAfter, simulationBeyond, simulationOf } from './Simulate.tsx';
import type { Panes, ViewProps } from './view.ts';
import styles from './Workspace.module.css';

function noteOn({ isTransient, call }: MarkedState): string {
  if (isTransient) return 'Nobody sees this step. Here is what follows it.';
  return call ? 'Waiting for an answer.' : 'Live: try its buttons.';
}

/** The diagram, the drawer beneath it and the screen beside it. The iframe lasts from one view to the next. */
export function Workspace(props: ViewProps & Panes): ReactNode {
  const { state, scene, drawer, main, aside } = props;
  const device = deviceOf(props.address);
  const { view } = props.address;
  function simulate(next: Address | null): void {
    if (next) (view === 'simulate' ? moveTo : goTo)(next);
  }
  // A test path and a row of the wording have their own way on.
  const answers = scene && view !== 'paths' && view !== 'wording' ? awaited(scene) : [];
  const question = answers.some(({ kind }) => kind === 'outcome')
    ? 'What does the server say?'
    : 'The screen pauses.';
  return (
    <main className={styles.workspace} data-device={scene ? device : undefined}>
      {main ?? <DiagramPane {...props} />}
      {drawer && <div className={styles.drawer}>{drawer}</div>}
      {aside && (
        <section className={styles.screen} aria-label="Beside the list">
          {aside}
        </section>
      )}
      {scene && (
        <section className={styles.screen} aria-label="Screen">
          <div className={styles.bar}>
            <DeviceSwitch address={props.address} />
            <p>{state && noteOn(state)}</p>
          </div>
          <Scaled device={device}>
            <ScreenFrame
              title="The screen"
              scene={scene}
              onSent={(event) => simulate(scene.overrides ? null : simulationAfter(scene, event))}
              onFollowed={(link) => simulate(scene.overrides ? null : simulationBeyond(scene, link))}
            />
          </Scaled>
          {answers.length > 0 && (
            <section className={styles.answers} aria-label={question}>
              <h2>{`${question} Pick one to go on.`}</h2>
              <Choices
                choices={answers}
                onChoose={({ id }) => simulate(simulationOf(scene.flow, [...scene.moves, id]))}
              />
            </section>
          )}
        </section>
      )}
    </main>
  );
}
