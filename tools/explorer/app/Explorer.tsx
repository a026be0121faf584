import { useEffect, type ReactNode } from 'react';
import { classes } from '../../../src/ui/classes.ts';
import { fullNameOf, inWords } from '../../../flow/names.ts';
import type { Data } from '../model/data.ts';
import { hrefOf, useAddress } from './address.ts';
import { Changes } from './Changes.tsx';
import { explorePanes } from './Explore.tsx';
import styles from './Explorer.module.css';
import { Gallery } from './Gallery.tsx';
import { pathsPanes } from './Paths.tsx';
import { Search } from './Search.tsx';
import { simulatePanes, simulationFrom } from './Simulate.tsx';
import { useModel, type ExplorerModel } from './use-model.ts';
import { stateNamed, type ViewProps } from './view.ts';
import { wordingPanes } from './Wording.tsx';
import { Workspace } from './Workspace.tsx';

const VIEWS = [
  { view: undefined, name: 'Diagram', panes: explorePanes },
  { view: 'simulate', name: 'Simulate', panes: simulatePanes },
  { view: 'screens', name: 'All screens', panes: null },
  { view: 'wording', name: 'Wording', panes: wordingPanes },
  { view: 'paths', name: 'Test paths', panes: pathsPanes },
  { view: 'changes', name: 'Changes', panes: null },
] as const;

/** Why an address shows less than it names. */
function complaintAbout({ model, flow, address }: ViewProps): string | null {
  const { id } = flow.chart;
  if (address.flow !== id && address.flow) return `There is no flow named “${address.flow}”.`;
  if (address.state && !stateNamed(flow, address.state))
    return `The ${id} flow has no state “${address.state}”. It may have been renamed: try the search.`;
  if (address.path && !flow.paths().some((path) => path.id === address.path))
    return `The ${id} flow has no test path “${address.path}”.`;
  if (address.words && model.read === 1 && !flow.wording.some(({ id: words }) => words === address.words))
    return 'Those words have been changed or removed since this link was made. Try the search.';
  return null;
}

function progressOf({ read, against, earlier }: ExplorerModel): string {
  if (against !== null && !earlier) return `Reading ${against}…`;
  return read === null || read === 1 ? '' : `Reading the wording: ${Math.round(100 * read)}%`;
}

export function Explorer({ project }: { project: Data['project'] }): ReactNode {
  const model = useModel(project);
  const asked = useAddress();
  const flow = model.flows.find(({ chart }) => chart.id === asked.flow) ?? model.flows[0];
  const current = VIEWS.find(({ view }) => view === asked.view) ?? VIEWS[0];

  const title = flow && asked.state ? fullNameOf(flow.chart, asked.state) : current.name;
  useEffect(() => {
    document.title = `${title} | Flow explorer`;
  }, [title]);

  if (!flow) return null;
  const props = { model, flow, address: { ...asked, flow: flow.chart.id, view: current.view } };
  // A state's changes are on its diagram.
  const panes = (current.view === 'changes' && asked.state ? explorePanes : current.panes)?.(props);
  const complaint = complaintAbout({ ...props, address: asked });
  const hrefOfView = (view: string | undefined): string =>
    hrefOf(
      view === 'simulate'
        ? simulationFrom(flow, panes?.scene)
        : { flow: flow.chart.id, view, state: view ? undefined : panes?.state?.id },
    );

  return (
    <div className={styles.explorer}>
      <header className={classes('on-brand', styles.header)}>
        <h1>Flow explorer</h1>
        <nav aria-label="Flows" className={styles.flows}>
          {model.flows.map(({ chart: { id } }) => (
            <a key={id} href={hrefOf({ flow: id, view: current.view })} aria-current={id === flow.chart.id}>
              {inWords(id)}
            </a>
          ))}
        </nav>
        <nav aria-label="Views" className={styles.views}>
          {VIEWS.map(({ view, name }) => (
            <a key={name} href={hrefOfView(view)} aria-current={view === current.view}>
              {name}
            </a>
          ))}
        </nav>
        <output>{progressOf(model)}</output>
        <Search model={model} />
      </header>
      {complaint && (
        <p role="alert" className={styles.complaint}>
          {complaint}
        </p>
      )}
      {panes ? (
        <Workspace {...props} {...panes} />
      ) : current.view === 'changes' ? (
        <Changes {...props} />
      ) : (
        <Gallery key={`${flow.chart.id} ${asked.device}`} {...props} />
      )}
    </div>
  );
}
