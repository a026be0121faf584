import { useEffect, useRef, type ReactNode } from 'react';
import { nameOf } from '../../../flow/names.ts';
import { counted } from '../names.ts';
import { inOrder, screensInOrder, whereOf, wordingCsv } from '../wording/where.ts';
import { hrefOf, moveTo } from './address.ts';
import { Buttons } from './Buttons.tsx';
import { download } from './exports.ts';
import { findWording } from './find.ts';
import styles from './Review.module.css';
import type { Panes, ViewProps } from './view.ts';
import panes from './Workspace.module.css';

function WordingList({ model, flow, address }: ViewProps): ReactNode {
  const { filter = '', kind = '', screen = '' } = address;
  const set = (name: string, value: string): void => moveTo({ ...address, [name]: value || undefined });
  const screens = screensInOrder(flow).filter((id) => flow.wording.some((one) => one.screens.includes(id)));
  const rows = (filter.trim() ? findWording(flow, filter) : inOrder(flow)).filter(
    (one) => (!kind || one.kind === kind) && (!screen || one.screens.includes(screen)),
  );
  const { wantWording } = model;
  useEffect(() => wantWording(), [wantWording]);

  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    list.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: 'nearest' });
  }, [address.words, model.read]);

  return (
    <div className={panes.diagram}>
      <div className={panes.bar}>
        <input
          aria-label="Filter the wording"
          placeholder="Filter"
          value={filter}
          onChange={({ target }) => set('filter', target.value)}
        />
        <select aria-label="Kind" value={kind} onChange={({ target }) => set('kind', target.value)}>
          <option value="">Every kind</option>
          {[...new Set(flow.wording.map((one) => one.kind))].sort().map((one) => (
            <option key={one}>{one}</option>
          ))}
        </select>
        <select aria-label="Screen" value={screen} onChange={({ target }) => set('screen', target.value)}>
          <option value="">Every screen</option>
          {screens.map((id) => (
            <option key={id} value={id}>
              {nameOf(flow.chart, id)}
            </option>
          ))}
        </select>
        <p>{`${counted(rows.length, 'row')}. Pick one to see it in place.`}</p>
        <Buttons
          of={[
            [
              'Export CSV',
              () => download('wording.csv', wordingCsv(model.flows)),
              { disabled: model.read !== 1 },
            ],
          ]}
        />
      </div>
      <div ref={list} className={styles.wording}>
        <table>
          <thead>
            <tr>
              <th>Kind</th>
              <th>Words</th>
              <th>Where</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((one) => (
              <tr key={one.id} aria-current={one.id === address.words}>
                <td>{one.kind}</td>
                <td>
                  <a href={hrefOf({ ...address, words: one.id })}>{one.text}</a>
                </td>
                <td>
                  <span>{whereOf(flow, one)}</span>
                  {one.files?.[0] && <small>{`Written in ${one.files.join(', ')}`}</small>}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}

export function wordingPanes(props: ViewProps): Panes {
  const { kind, text = '', scene } = props.flow.wording.find(({ id }) => id === props.address.words) ?? {};
  const [subject, ...body] = text.split('\n\n');
  return {
    state: undefined,
    isOverview: true,
    marks: {},
    main: <WordingList key={props.flow.chart.id} {...props} />,
    scene: scene ? { ...scene, find: text } : null,
    drawer: null,
    aside: kind === 'Mail' && (
      <article className={styles.mail}>
        <h2>{subject}</h2>
        {body.join('\n\n')}
      </article>
    ),
  };
}
