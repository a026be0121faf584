import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { isWithin } from '../../../flow/chart.ts';
import { moveIds, type PathStep } from '../../../flow/moves.ts';
import { fullNameOf, nameOf } from '../../../flow/names.ts';
import type { TestPath } from '../model/model.ts';
import { counted, stepOf } from '../names.ts';
import { hrefOf, moveTo, type Address } from './address.ts';
import { Buttons, type Press } from './Buttons.tsx';
import styles from './Drawer.module.css';
import { explorePanes } from './Explore.tsx';
import { lightsOf } from './lights.ts';
import { Column, Following, Sign, StepList } from './parts.tsx';
import { stateNamed, type Panes, type ViewProps } from './view.ts';

const BEAT_MS = 1400;

function pathsThrough(paths: TestPath[], transition: string): TestPath[] {
  return paths.filter(({ steps }) => steps.some(({ transitions }) => transitions.includes(transition)));
}

function Playback({
  address,
  steps,
  taken,
}: {
  address: Address;
  steps: PathStep[];
  taken: number;
}): ReactNode {
  const [wantsToPlay, setWantsToPlay] = useState(false);
  const isPlaying = wantsToPlay && taken < steps.length;
  const after = (count: number): Address => ({
    ...address,
    state: undefined,
    at: String(Math.max(0, Math.min(steps.length, count))),
  });

  const advance = useEffectEvent(() => {
    if (taken + 1 >= steps.length) setWantsToPlay(false);
    moveTo(after(taken + 1));
  });
  useEffect(() => {
    if (!isPlaying) return undefined;
    const timer = setTimeout(advance, BEAT_MS);
    return () => clearTimeout(timer);
  }, [isPlaying, taken]);

  function toggle(): void {
    if (!isPlaying) moveTo(after((taken % steps.length) + 1));
    setWantsToPlay(!isPlaying);
  }

  const buttons: Press[] = [
    ['Back', () => moveTo(after(taken - 1)), { 'aria-disabled': taken === 0 }],
    [isPlaying ? 'Pause' : 'Play', toggle],
    ['Next', () => moveTo(after(taken + 1)), { 'aria-disabled': taken === steps.length }],
  ];
  return (
    <Column heading={`Step ${taken} of ${steps.length}`} actions={<Buttons of={buttons} />}>
      <StepList steps={steps} taken={taken} addressAfter={after} />
    </Column>
  );
}

/** Each transition of a step, or of the whole chart, with a link to a path at the moment that it takes it. */
function Coverage({
  flow,
  address,
  step,
  all,
}: ViewProps & { step: string | null; all: TestPath[] }): ReactNode {
  const declared = flow.chart.transitions.filter(
    ({ source, change }) => change !== 'removed' && (!step || isWithin(source, step)),
  );
  const rows = declared.map((transition) => ({ ...transition, paths: pathsThrough(all, transition.id) }));
  const covered = rows.filter(({ paths }) => paths.length > 0).length;

  function showTaken(transition: string, path: TestPath): void {
    const at = path.steps.findIndex(({ transitions }) => transitions.includes(transition));
    moveTo({ ...address, path: path.id, at: String(at + 1) });
  }

  return (
    <Column
      heading={`${step ? nameOf(flow.chart, step) : 'Coverage'}: ${covered} of ${declared.length} transitions`}
    >
      <ul className={styles.rows}>
        {rows.map(({ id, look, description, source, paths }) => (
          <li key={id}>
            <Sign look={look} />
            <span>
              {description} <small>{`in ${fullNameOf(flow.chart, source)}`}</small>
            </span>
            {paths[0] ? (
              <button
                type="button"
                className={styles.count}
                title={paths.map((path) => path.id).join('\n')}
                onClick={() => paths[0] && showTaken(id, paths[0])}
              >
                {counted(paths.length, 'path')}
              </button>
            ) : (
              <strong className={styles.count}>No path</strong>
            )}
          </li>
        ))}
      </ul>
    </Column>
  );
}

export function pathsPanes(props: ViewProps): Panes {
  const { flow, address } = props;
  const paths = flow.paths();
  const path = paths.find(({ id }) => id === address.path);
  const steps = path?.steps ?? [];
  const taken = Math.min(steps.length, Math.max(0, Math.floor(Number(address.at)) || 0));
  const now = steps[taken - 1];
  const state = stateNamed(flow, now?.state ?? address.state);
  const picked = explorePanes(props);
  const isOverview = !state || address.diagram === 'overview';
  return {
    state,
    isOverview,
    marks: {
      ...(path ? lightsOf(steps, now, state?.id ?? flow.chart.initial) : picked.marks),
      hrefOf: (id) => hrefOf({ flow: address.flow, view: 'paths', path: path?.id, state: id }),
      coverage: ({ transitions }) => Math.min(...transitions.map((id) => pathsThrough(paths, id).length)),
    },
    scene: path && now ? { flow: address.flow, moves: moveIds(steps.slice(0, taken)) } : picked.scene,
    drawer: (
      <>
        <Column heading={counted(paths.length, 'generated path')}>
          <Following current={path}>
            {paths.map(({ id, title, steps: { length } }) => (
              <li key={id}>
                <a
                  href={hrefOf({ flow: address.flow, view: 'paths', path: id })}
                  title={title}
                  aria-current={id === path?.id}
                >
                  <span>{id}</span>
                  <small>{counted(length, 'step')}</small>
                </a>
              </li>
            ))}
          </Following>
        </Column>
        {path ? (
          <Playback key={path.id} address={address} steps={steps} taken={taken} />
        ) : (
          <Column heading="Pick a path">
            <p>It lights up on the diagram, and plays on the real screens.</p>
            <p className={styles.note}>
              The number on an arrow is how many paths take it. Where one arrow stands for several
              transitions, it is the lowest.
            </p>
          </Column>
        )}
        <Coverage {...props} all={paths} step={isOverview ? null : stepOf(state.id)} />
      </>
    ),
  };
}
