import { useEffect, useState, type ReactNode } from 'react';
import { fullNameOf, screenOf } from '../../../flow/names.ts';
import { scenesOf } from '../model/model.ts';
import { counted } from '../names.ts';
import { screensInOrder } from '../wording/where.ts';
import { hrefOf } from './address.ts';
import { Buttons } from './Buttons.tsx';
import { deviceOf, DeviceSwitch, type Device } from './devices.tsx';
import { download, screensFile } from './exports.ts';
import styles from './Gallery.module.css';
import { StaticFrame } from './static-screens.tsx';
import { stateNamed, type ViewProps } from './view.ts';

const SCALES: Record<Device, number> = { phone: 0.56, desktop: 0.32 };

export function Gallery({ model: { css }, flow, address }: ViewProps): ReactNode {
  const { chart } = flow;
  const device = deviceOf(address);
  const [scenes] = useState(() =>
    scenesOf(flow).map(([state, scene]) => ({ state, scene, screen: screenOf(chart, state) })),
  );
  const [exported, setExported] = useState<number | null>(null);
  // Each is drawn as it is scrolled to, until printing needs them all.
  const [drawn, setDrawn] = useState(0);
  const [isPrinting, setPrinting] = useState(false);
  useEffect(() => {
    if (!isPrinting || drawn < scenes.length) return;
    addEventListener('afterprint', () => setPrinting(false), { once: true });
    print();
  }, [isPrinting, drawn, scenes]);

  async function exportAll(): Promise<void> {
    setExported(0);
    download(`${chart.id}-${device}.zip`, await screensFile(flow, device, css, setExported));
    setExported(null);
  }

  const done = isPrinting ? drawn : exported;
  return (
    <main className={styles.gallery}>
      <div className={styles.bar}>
        <DeviceSwitch address={address} />
        <p>{done === null ? counted(scenes.length, 'screen') : `Drawing ${done} of ${scenes.length}…`}</p>
        <Buttons
          of={[
            ['Export PNG', () => void exportAll(), { disabled: exported !== null }],
            ['Print', () => setPrinting(true)],
          ]}
        />
      </div>
      <div className={styles.steps}>
        {screensInOrder(flow)
          .filter((id) => scenes.some(({ screen }) => screen === id))
          .map((screen) => (
            <section key={screen}>
              <h2>{fullNameOf(chart, screen)}</h2>
              <div className={styles.pictures}>
                {scenes
                  .filter((one) => one.screen === screen)
                  .map(({ state, scene }) => (
                    <figure key={state} className={styles.picture}>
                      <figcaption>
                        <a href={hrefOf({ flow: chart.id, state })}>{fullNameOf(chart, state)}</a>
                        {stateNamed(flow, state)?.description}
                      </figcaption>
                      <StaticFrame
                        title={`${chart.id} ${state}`}
                        source={scene}
                        css={css}
                        device={device}
                        scale={SCALES[device]}
                        isWanted={isPrinting}
                        onDrawn={() => setDrawn((count) => count + 1)}
                      />
                    </figure>
                  ))}
              </div>
            </section>
          ))}
      </div>
    </main>
  );
}
