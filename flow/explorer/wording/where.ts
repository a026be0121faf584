import { BYTE_ORDER_MARK, csvLine } from '../../../domain/csv.ts';
import { hrefOf } from '../app/address.ts';
import type { FlowAtlas } from '../atlas/atlas.ts';
import { titleOf } from '../names.ts';
import type { Wording } from './collect.ts';

export function whereOf({ board }: FlowAtlas, { steps, fields }: Pick<Wording, 'steps' | 'fields'>): string {
  const places = steps.map((step) => titleOf(board, step)).join(', ');
  return fields.length > 0 ? `${places}: ${fields.join(', ')}` : places;
}

export function linkTo({ chart }: FlowAtlas, { id }: Wording): string {
  return hrefOf({ flow: chart.id, view: 'wording', words: id });
}

/** Its links start from the folder that holds it. */
export function wordingCsv(flows: FlowAtlas[]): string {
  const rows = flows.flatMap((flow) =>
    flow.wording.map((one) => [
      flow.chart.id,
      one.kind,
      one.text,
      whereOf(flow, one),
      one.state,
      `index.html${linkTo(flow, one)}`,
    ]),
  );
  return (
    BYTE_ORDER_MARK + [['Flow', 'Kind', 'Text', 'Where', 'State', 'Link'], ...rows].map(csvLine).join('')
  );
}
