import type { ReactNode } from 'react';
import { fullNameOf, screenOf } from '../../../flow/names.ts';
import type { MarkedState } from '../model/marked-chart.ts';
import { linkTo } from '../wording/where.ts';
import styles from './Drawer.module.css';
import { Column } from './parts.tsx';
import type { ViewProps } from './view.ts';

type AboutProps = Pick<ViewProps, 'flow' | 'address'> & { state: MarkedState; children?: ReactNode };

export function About({ flow, address, state, children }: AboutProps): ReactNode {
  const { id, description, route, call, change } = state;
  const screen = flow.chart.states.find((one) => one.id === screenOf(flow.chart, id));
  const mails = flow.wording.filter(
    ({ kind, screens }) => kind === 'Mail' && screens.includes(screen?.id ?? ''),
  );
  return (
    <Column heading={fullNameOf(flow.chart, id)}>
      {screen?.id !== id && <p>{screen?.description}</p>}
      <p aria-live="polite">{description}</p>
      {change === 'removed' && (
        <p className={styles.note}>This state has been removed, so it has no screen.</p>
      )}
      {mails.map((mail) => (
        <p key={mail.id} className={styles.note}>
          Mail: <a href={linkTo(flow, mail)}>{mail.text.split('\n', 1)}</a>
        </p>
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
