import { useEffect, useRef, type ReactNode } from 'react';
import type { AnyEventObject } from 'xstate';
import { SECRETS } from '../../../flow/samples/people.ts';
import { moveIds, movesFrom, type Move, type PathStep } from '../../../flow/moves.ts';
import type { FlowModel } from '../model/model.ts';
import { lookOf } from '../model/marked-chart.ts';
import type { Scene } from '../screen/messages.ts';
import { choicesAt, endOf, flowNamed, follow } from '../replay.ts';
import { About } from './About.tsx';
import { moveTo, type Address } from './address.ts';
import { Buttons, type Press } from './Buttons.tsx';
import styles from './Drawer.module.css';
import { lightsOf } from './lights.ts';
import { Column, Sign, StepList } from './parts.tsx';
import { stateNamed, type Panes, type ViewProps } from './view.ts';
import { inOrder } from './ways.ts';

/** What was typed on the live screen stays in this tab: an address holds only the ids. */
const sent: Record<string, AnyEventObject> = {};

export function simulationOf(flow: string, moves: string[]): Address {
  return { flow, view: 'simulate', moves: moves.join() };
}

/** From the screen that is showing, or else from the start. */
export function simulationFrom({ chart }: FlowModel, scene?: Scene | null): Address {
  return scene?.moves.length ? simulationOf(chart.id, scene.moves) : { flow: chart.id, view: 'simulate' };
}

/** Null when the chart ignores the event, as it does a second press of a busy button. */
export function simulationAfter({ flow, moves }: Scene, event: AnyEventObject): Address | null {
  const id = `${event.type}.screen-${Object.keys(sent).length + 1}`;
  sent[id] = event;
  const longer = [...moves, id];
  return follow({ flow, moves: longer, sent }).length === longer.length ? simulationOf(flow, longer) : null;
}

/** A link on the screen is the sample that quotes its words. */
export function simulationBeyond({ flow: id, moves }: Scene, link: string): Address | null {
  const flow = flowNamed(id);
  const move = movesFrom(flow, endOf(flow, follow({ flow: id, moves, sent }))).find(
    ({ name, label }) => name === 'OPEN' && label.toLowerCase().includes(`“${link.toLowerCase()}”`),
  );
  return move ? simulationOf(id, [...moves, move.id]) : null;
}

/** What a screen that is held waits for: the server's answer, or the end of a pause. */
export function awaited({ flow: id, moves }: Scene): Move[] {
  const flow = flowNamed(id);
  const snapshot = endOf(flow, follow({ flow: id, moves, sent }));
  const all = inOrder(flow.chart, choicesAt(flow, snapshot));
  const isHeld = snapshot.hasTag('busy') || all.some(({ kind }) => kind === 'outcome');
  return isHeld ? all.filter(({ kind }) => kind !== 'event') : [];
}

export function Choices({
  choices,
  onChoose,
}: {
  choices: Move[];
  onChoose: (move: Move) => void;
}): ReactNode {
  // The button that had the focus goes when the turn passes between the person and the server.
  const list = useRef<HTMLDivElement>(null);
  const offered = choices.map(({ id }) => id).join();
  useEffect(() => {
    if (offered && document.activeElement === document.body)
      list.current?.querySelector('button')?.focus({ preventScroll: true });
  }, [offered]);
  return (
    <div ref={list} className={styles.choices}>
      {/* Keyed by place, so that the keyboard's focus stays put from one move to the next. */}
      {choices.map((move, index) => (
        <button key={index} type="button" data-usual={move.isUsual} onClick={() => onChoose(move)}>
          <Sign look={lookOf(move)} />
          {move.label}
        </button>
      ))}
    </div>
  );
}

type ControlsProps = { address: Address; steps: PathStep[]; choices: Move[] };

function Controls({ address, steps, choices }: ControlsProps): ReactNode {
  const moves = moveIds(steps);
  const at = (ids: string[]): Address => ({ ...address, ...simulationOf(address.flow, ids) });
  const waits = awaited({ flow: address.flow, moves }).map(({ id }) => id);
  const buttons: Press[] = [
    ['Step back', () => moveTo(at(moves.slice(0, -1))), { 'aria-disabled': moves.length === 0 }],
    ['Reset', () => moveTo({ ...address, moves: undefined, state: undefined })],
  ];
  return (
    <>
      <Column heading="What happens next?">
        {waits.length > 0 && (
          <p className={styles.note}>The screen is waiting: pick an answer in the box under it.</p>
        )}
        <Choices
          choices={choices.filter(({ id }) => !waits.includes(id))}
          onChoose={({ id }) => moveTo(at([...moves, id]))}
        />
      </Column>
      <Column heading="So far" actions={<Buttons of={buttons} />}>
        <StepList steps={steps} taken={steps.length} addressAfter={(count) => at(moves.slice(0, count))} />
      </Column>
    </>
  );
}

export function simulatePanes({ flow: model, address }: ViewProps): Panes {
  const flow = flowNamed(address.flow);
  const asked = address.moves?.split(',').filter(Boolean) ?? model.movesTo(address.state ?? flow.start) ?? [];
  const steps = follow({ flow: flow.id, moves: asked, sent });
  const id = steps.at(-1)?.state ?? flow.chart.initial;
  const state = stateNamed(model, id);
  const choices = inOrder(flow.chart, choicesAt(flow, endOf(flow, steps)));
  const { lightOfState, lightOfLink } = lightsOf(steps, steps.at(-1), id);
  return {
    state,
    isOverview: address.diagram === 'overview',
    // Nothing is dimmed: what has not been taken yet is what there is to choose from.
    marks: {
      lightOfState: (card) => (lightOfState?.(card) === 'now' ? 'now' : undefined),
      lightOfLink: (link) => (lightOfLink?.(link) === 'now' ? 'now' : undefined),
    },
    scene: { flow: flow.id, moves: moveIds(steps), sent },
    drawer: state && (
      <>
        <About flow={model} address={address} state={state} context={endOf(flow, steps).context}>
          {steps.length < asked.length && (
            <p role="alert" className={styles.note}>
              This is as far as the address goes. The rest was done on the screen, or the flow has changed.
            </p>
          )}
          {choices.some(({ name }) => name === 'SIGN_IN' || name === 'VERIFY') && (
            <p
              className={styles.note}
            >{`The sample PIN is ${SECRETS.pin}, and the emailed code is ${SECRETS.code}.`}</p>
          )}
        </About>
        <Controls address={address} steps={steps} choices={choices} />
      </>
    ),
  };
}
