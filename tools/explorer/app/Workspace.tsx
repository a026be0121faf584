import type { ReactNode } from 'react';
import type { MarkedState } from '../model/marked-chart.ts';
import { goTo, moveTo } from './address.ts';
import { DiagramPane } from './DiagramPane.tsx';
import { deviceOf, DeviceSwitch, Scaled } from './devices.tsx';
import { ScreenFrame } from './ScreenFrame.tsx';
import { simulationAfter } from './Simulate.tsx';
import type { Panes, ViewProps } from './view.ts';
import styles from './Workspace.module.css';

function noteOn({ isTransient, call }: MarkedState): string {
  if (isTransient) return 'Nobody sees this: it passes in an instant.';
  return call ? 'Held while the server answers.' : 'Live: try its buttons.';
}

/** The diagram, the drawer beneath it and the screen beside it. The iframe lasts from one view to the next. */
export function Workspace(props: ViewProps & Panes): ReactNode {
  const { state, scene, drawer, main, aside } = props;
  const device = deviceOf(props.address);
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
              onSent={(event) => {
                if (scene.overrides) return;
                const next = simulationAfter(scene, event);
                if (next) (props.address.view === 'simulate' ? moveTo : goTo)(next);
              }}
            />
          </Scaled>
        </section>
      )}
    </main>
  );
}
