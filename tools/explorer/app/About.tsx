import type { ReactNode } from 'react';
import { fullNameOf, screenOf } from '../../../flow/names.ts';
import type { MarkedState } from '../model/marked-chart.ts';
import styles from './Drawer.module.css';
import { Column } from './parts.tsx';
import type { ViewProps } from './view.ts';

type AboutProps = Pick<ViewProps, 'flow' | 'address'> & {
  state: MarkedState;
  /** Of the chart, on the screen that is shown. */
  context: unknown;
  children?: ReactNode;
};

export function About({ flow, address, state, context, children }: AboutProps): ReactNode {
  const { id, description, route, call, change } = state;
  const screen = flow.chart.states.find((one) => one.id === screenOf(flow.chart, id));
  const usual = flow.data.mails.flatMap(([sentFrom, mail]) => (sentFrom === screen?.id ? mail : []));
  const mails = (usual.length > 0 && flow.data.mailsIn?.(id, context)) || usual;
  return (
    <Column heading={fullNameOf(flow.chart, id)}>
      {screen?.id !== id && <p>{screen?.description}</p>}
      <p aria-live="polite">{description}</p>
      {change === 'removed' && (
        <p className={styles.note}>This state has been removed, so it has no screen.</p>
      )}
      {mails.map(({ subject, text }) => (
        <details key={text} name="mail" className={styles.mail}>
          <summary>{`Mail: ${subject}`}</summary>
          {text}
        </details>
      ))}
      {address.names === 'code' && (
        <dl className={styles.details}>
          <dt>Route</dt>
          <dd>{route ?? 'None of its own'}</dd>
          <dt>Call</dt>
          <dd>{call ?? 'None'}</dd>
          <dt>Id</dt>
          <dd>{id}</dd>
        </dl>
      )}
      {children}
    </Column>
  );
}
