import { useCallback, useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { nameOf } from '../../../flow/names.ts';
import { boardMermaid, stepMermaid } from '../diagram/mermaid.ts';
import { toSvg } from '../diagram/picture.tsx';
import { drawStep } from '../diagram/step.ts';
import { drawStoryboard } from '../diagram/storyboard.ts';
import { machineJson } from '../model/machine-json.ts';
import { withoutCode, withoutFailures } from '../model/marked-chart.ts';
import type { FlowModel } from '../model/model.ts';
import { stepOf } from '../names.ts';
import { flowNamed } from '../replay.ts';
import { goTo, hrefOf, moveTo, type Address } from './address.ts';
import { Buttons } from './Buttons.tsx';
import { Canvas } from './Canvas.tsx';
import controls from './controls.module.css';
import { CodeChoice, countsOf, noteOnFunnel, whoseCounts } from './DropOff.tsx';
import { download, pngFile, thumbnailOf } from './exports.ts';
import { useKeys } from './use-keys.ts';
import { useResult } from './use-model.ts';
import { shownFor, type Panes, type ViewProps } from './view.ts';
import styles from './Workspace.module.css';

type Pictures = Partial<Record<string, string>>;

/** Row by row, in the order that they are read. */
async function picturesOf(
  flow: FlowModel,
  css: string,
  onRow?: (sofar: Pictures) => void,
): Promise<Pictures> {
  const pictures: Pictures = {};
  for (const wanted of new Set(flow.board.panels.map(({ row }) => row))) {
    const panels = flow.board.panels.filter(({ row }) => row === wanted);
    await Promise.all(
      panels.map(async ({ pictured }) => (pictures[pictured] = await thumbnailOf(flow, pictured, css))),
    );
    onRow?.({ ...pictures });
  }
  return pictures;
}

function Check({ label, isOn, onChange }: { label: string; isOn: boolean; onChange: () => void }): ReactNode {
  return (
    <label className={controls.check}>
      <input type="checkbox" checked={isOn} onChange={onChange} />
      {label}
    </label>
  );
}

export function DiagramPane(props: ViewProps & Panes): ReactNode {
  const { model, flow, address, state, isOverview, marks, scene } = props;
  const [showsFailures, showsCode] = [address.failures !== 'hidden', address.names === 'code'];
  const step = state && stepOf(state.id);
  const expanded = step && !isOverview ? step : null;
  // Only the loan's applications are counted.
  const funnel = flow === model.flows[0] && !expanded ? model.funnel : null;
  const name = `${address.flow}-${expanded ?? 'overview'}`;

  const chart = useMemo(() => {
    const shown = showsFailures ? flow.chart : withoutFailures(flow.chart);
    return showsCode ? shown : withoutCode(shown);
  }, [flow.chart, showsFailures, showsCode]);
  const inside = useResult(
    useCallback(async () => {
      const top = chart.states.find(({ id }) => id === expanded);
      return top ? drawStep(chart, top) : null;
    }, [chart, expanded]),
  );
  const counted = funnel && { counts: countsOf(funnel, address.code), whose: whoseCounts(address.code) };
  const drawing = expanded ? inside : drawStoryboard(flow.board, { chart: flow.chart, ...counted });

  const bare = model.bare[model.flows.indexOf(flow)];
  const [pictures, setPictures] = useState<Partial<Record<string, Pictures>>>({});
  useEffect(() => {
    if (bare && !expanded)
      void picturesOf(bare, model.css, (sofar) =>
        setPictures((all) => ({ ...all, [bare.chart.id]: { ...all[bare.chart.id], ...sofar } })),
      );
  }, [bare, expanded, model.css]);

  const svg = async (): Promise<string> =>
    drawing ? toSvg(drawing, expanded ? {} : await picturesOf(flow, model.css)) : '';
  const save = (file: string, content: Promise<BlobPart>): void =>
    void content.then((made) => download(file, made));
  const mermaid = (): string => (expanded ? stepMermaid(chart, expanded) : boardMermaid(flow.board));
  const hint = expanded
    ? 'Pick a state to see its screen.'
    : 'Pick a screen to see it, and all that can happen on it.';

  // A replay keeps its place while the overview is shown. A picked state is simply let go.
  const isOnPath = address.view === 'simulate' || address.view === 'paths';
  const picking: Address = { flow: address.flow, view: isOnPath ? undefined : address.view };
  const up: Address = isOnPath ? { ...address, diagram: 'overview' } : picking;
  const down: Address = isOnPath ? { ...address, diagram: 'step' } : { ...picking, state: step };

  useKeys({ Escape: () => goTo(up) });

  // The card that had the focus goes with its diagram, so the focus moves to the new diagram's name.
  const crumbs = useRef<HTMLElement>(null);
  const shown = useRef(name);
  useEffect(() => {
    if (shown.current !== name && document.activeElement === document.body)
      crumbs.current?.querySelector<HTMLElement>('[aria-current="true"]')?.focus();
    shown.current = name;
  }, [name]);

  return (
    <div className={styles.diagram}>
      <div className={styles.bar}>
        <nav ref={crumbs} aria-label="Diagrams" className={controls.group}>
          <a href={hrefOf(up)} aria-current={!expanded}>
            Overview
          </a>
          {step && (
            <a href={hrefOf(down)} aria-current={Boolean(expanded)}>
              {nameOf(chart, step)}
            </a>
          )}
        </nav>
        {funnel && <CodeChoice funnel={funnel} address={address} />}
        <p>{funnel ? noteOnFunnel(funnel, flow.board, address.code) : !scene && hint}</p>
        {expanded && (
          <>
            <Check
              label="Failures"
              isOn={showsFailures}
              onChange={() => moveTo({ ...address, failures: showsFailures ? 'hidden' : undefined })}
            />
            <Check
              label="Code names"
              isOn={showsCode}
              onChange={() => moveTo({ ...address, names: showsCode ? undefined : 'code' })}
            />
          </>
        )}
        <Buttons
          of={[
            ['Export SVG', () => save(`${name}.svg`, svg()), { disabled: !drawing }],
            [
              'PNG',
              () => save(`${name}.png`, svg().then(pngFile)),
              { 'aria-label': 'Export PNG', disabled: !drawing },
            ],
            ['Mermaid', () => download(`${name}.mmd`, mermaid()), { 'aria-label': 'Export Mermaid' }],
            [
              'XState',
              () => download(`${address.flow}.machine.json`, machineJson(flowNamed(address.flow).machine)),
              { 'aria-label': 'Export XState' },
            ],
          ]}
        />
      </div>
      {drawing && (
        <Canvas
          key={name}
          drawing={drawing}
          state={state?.id}
          marks={{
            hrefOf: (id) => hrefOf({ ...picking, state: expanded ? id : shownFor(flow, id) }),
            pictureOf: (id) => pictures[address.flow]?.[id],
            ...marks,
          }}
        />
      )}
    </div>
  );
}
