import { useEffect, useRef, useState, type ReactNode } from 'react';
import { withoutFailures } from '../atlas/marked-chart.ts';
import { toMermaid } from '../diagram/mermaid.ts';
import { nameOf, stepOf } from '../names.ts';
import { goTo, hrefOf, type Address } from './address.ts';
import { Buttons } from './Buttons.tsx';
import { Canvas } from './Canvas.tsx';
import controls from './controls.module.css';
import { download, pngFile, svgFile } from './exports.ts';
import type { Panes, ViewProps } from './view.ts';
import styles from './Workspace.module.css';

export function DiagramPane(props: ViewProps & Panes): ReactNode {
  const { flow, address, state, isOverview, marks, scene } = props;
  const [showsFailures, setShowsFailures] = useState(true);
  const { overview, steps } = showsFailures ? flow.drawings : flow.withoutFailures;
  const step = state && stepOf(state.id);
  const expanded = step && !isOverview ? step : null;
  const drawing = (expanded && steps[expanded]) || overview;
  const name = `${address.flow}-${expanded ?? 'overview'}`;
  const chart = showsFailures ? flow.chart : withoutFailures(flow.chart);
  const downloadPng = (): void => void pngFile(drawing).then((file) => download(`${name}.png`, file));
  const downloadMermaid = (): void => download(`${name}.mmd`, new Blob([toMermaid(chart, expanded)]));

  // A trail keeps its place while the overview is shown. A picked state is simply let go.
  const isOnTrail = address.view === 'simulate' || address.view === 'paths';
  const picking: Address = { flow: address.flow, view: isOnTrail ? undefined : address.view };
  const up: Address = isOnTrail ? { ...address, diagram: 'overview' } : picking;
  const down: Address = isOnTrail ? { ...address, diagram: 'step' } : { ...picking, state: step };

  // The card that had the focus goes with its diagram, so the focus moves to the new diagram's name.
  const crumbs = useRef<HTMLElement>(null);
  const shown = useRef(name);
  useEffect(() => {
    if (shown.current !== name && document.activeElement === document.body)
      crumbs.current?.querySelector<HTMLElement>('[aria-current="true"]')?.focus();
    shown.current = name;
  }, [name]);

  return (
    <div className={styles.diagram} role="presentation" onKeyDown={({ key }) => key === 'Escape' && goTo(up)}>
      <div className={styles.bar}>
        <nav ref={crumbs} aria-label="Diagrams" className={controls.group}>
          <a href={hrefOf(up)} aria-current={!expanded}>
            Overview
          </a>
          {step && (
            <a href={hrefOf(down)} aria-current={Boolean(expanded)}>
              {nameOf(step)}
            </a>
          )}
        </nav>
        <p>{!scene && (expanded ? 'Pick a state to see its screen.' : 'Pick a step to see its states.')}</p>
        <label className={controls.check}>
          <input type="checkbox" checked={showsFailures} onChange={() => setShowsFailures(!showsFailures)} />
          Failures
        </label>
        <Buttons
          of={[
            ['Export SVG', () => download(`${name}.svg`, svgFile(drawing))],
            ['PNG', downloadPng, { 'aria-label': 'Export PNG' }],
            ['Mermaid', downloadMermaid, { 'aria-label': 'Export Mermaid' }],
          ]}
        />
      </div>
      <Canvas
        key={name}
        drawing={drawing}
        state={state?.id}
        marks={{ hrefOf: (id) => hrefOf({ ...picking, state: id }), ...marks }}
      />
    </div>
  );
}
