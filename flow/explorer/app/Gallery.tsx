import { memo, useEffect, useMemo, useState, type CSSProperties, type ReactNode } from 'react';
import type { Atlas } from '../atlas/atlas.ts';
import type { MarkedState } from '../atlas/marked-chart.ts';
import { counted, fullNameOf, nameOf, stepOf } from '../names.ts';
import type { Copy, Scene } from '../screen/messages.ts';
import { hrefOf } from './address.ts';
import { Buttons } from './Buttons.tsx';
import { DEVICES, DeviceSwitch, type Device, type DeviceChoice } from './devices.tsx';
import styles from './Gallery.module.css';
import { ScreenFrame } from './ScreenFrame.tsx';
import { sceneOf, type ViewProps } from './view.ts';

const SCALES: Record<Device, number> = { phone: 0.56, desktop: 0.32 };

interface Exhibit {
  state: MarkedState;
  scene: Scene;
}

function exhibitsOf({ flows }: Atlas): Exhibit[] {
  return flows.flatMap((flow) =>
    flow.chart.states.flatMap((state) => {
      const scene = state.initial ? null : sceneOf(flow, state);
      return scene ? [{ state, scene: { ...scene, wantsCopy: true } }] : [];
    }),
  );
}

const Picture = memo(function Picture({
  state,
  scene,
  copy,
  device,
}: Exhibit & { copy: Copy | undefined; device: Device }): ReactNode {
  const { width, height } = { ...DEVICES[device], ...copy };
  const sizes: CSSProperties & Record<`--${string}`, number> = {
    '--width': width,
    '--height': height,
    '--on-screen': SCALES[device],
  };
  return (
    <figure className={styles.picture} style={sizes}>
      <figcaption>
        <a href={hrefOf({ flow: scene.flow, state: state.id })}>{fullNameOf(state.id)}</a>
        {state.description}
        {state.isTransient && ' The chart passes straight through.'}
      </figcaption>
      <div inert>
        {copy && <iframe title={`${scene.flow} ${state.id}`} srcDoc={copy.html} style={{ width, height }} />}
      </div>
    </figure>
  );
});

/** One hidden screen visits each state in turn and leaves a still copy, which is far lighter than an app apiece. */
export function Gallery({ atlas, address, device, onDevice }: ViewProps & DeviceChoice): ReactNode {
  const exhibits = useMemo(() => exhibitsOf(atlas), [atlas]);
  const [copies, setCopies] = useState<Copy[]>([]);
  const next = exhibits[copies.length];

  useEffect(() => {
    document.getElementById(`${address.flow}-screens`)?.scrollIntoView();
  }, [address.flow]);

  return (
    <main className={styles.gallery}>
      <div className={styles.bar}>
        <DeviceSwitch device={device} onDevice={onDevice} />
        <p>
          {next ? `Drawing ${copies.length + 1} of ${exhibits.length}…` : counted(exhibits.length, 'screen')}
        </p>
        <Buttons of={[['Print', () => print(), { disabled: Boolean(next) }]]} />
      </div>
      {atlas.flows.map(({ chart }) => (
        <section key={chart.id} id={`${chart.id}-screens`}>
          <h2>{`The ${chart.id} flow`}</h2>
          <div className={styles.steps}>
            {chart.states
              .filter(({ parent, change }) => !parent && change !== 'removed')
              .map((step) => (
                <section key={step.id}>
                  <h3>{nameOf(step.id)}</h3>
                  <div className={styles.pictures}>
                    {exhibits.map(
                      (exhibit, index) =>
                        exhibit.scene.flow === chart.id &&
                        stepOf(exhibit.state.id) === step.id && (
                          <Picture key={index} {...exhibit} copy={copies[index]} device={device} />
                        ),
                    )}
                  </div>
                </section>
              ))}
          </div>
        </section>
      ))}
      {next && (
        <div className={styles.backstage} style={DEVICES[device]} inert>
          <ScreenFrame
            title="The screen being copied"
            scene={next.scene}
            onCopied={(copy) => setCopies([...copies, copy])}
          />
        </div>
      )}
    </main>
  );
}
