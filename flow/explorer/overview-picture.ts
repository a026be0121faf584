import { explore } from '../graph.ts';
import { lockedTurns } from '../lock.ts';
import { loanFlow } from '../samples/loan.ts';
import { markChart } from './atlas/marked-chart.ts';
import { drawOverview } from './diagram/overview.ts';
import { toSvg } from './diagram/picture.tsx';

/** The picture that the README shows. */
export const OVERVIEW_PICTURE = 'docs/images/loan-flow.svg';

export async function overviewPicture(): Promise<string> {
  return toSvg(await drawOverview(markChart(explore(loanFlow, lockedTurns(loanFlow)))));
}
