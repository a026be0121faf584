import { BYTE_ORDER_MARK, csvLine } from '../../../domain/csv.ts';
import { nameOf } from '../../../flow/names.ts';
import { hrefOf } from '../app/address.ts';
import type { FlowModel } from '../model/model.ts';
import type { Wording } from './list.ts';

export function whereOf(
  { chart }: FlowModel,
  { screens, fields }: Pick<Wording, 'screens' | 'fields'>,
): string {
  const places = screens.map((screen) => nameOf(chart, screen)).join(', ') || 'No screen shows it';
  return fields.length > 0 ? `${places}: ${fields.join(', ')}` : places;
}

/** As on the storyboard, and then those that pass too quickly to be on it. */
export function screensInOrder({ board, chart }: FlowModel): string[] {
  return [
    ...new Set([
      ...board.panels.map(({ state }) => state),
      ...chart.states.flatMap(({ id, parent }) => (parent ? [] : id)),
    ]),
  ];
}

/** Screen by screen, each with its mail. What most screens share, such as the footer, comes last. */
export function inOrder(flow: FlowModel): Wording[] {
  const all = screensInOrder(flow);
  const placeOf = ({ screens, kind }: Wording): number =>
    screens[0] && screens.length < all.length / 3
      ? all.indexOf(screens[0]) + Number(kind === 'Mail') / 2
      : all.length;
  return flow.wording.toSorted((one, other) => placeOf(one) - placeOf(other));
}

export function linkTo({ chart }: FlowModel, { id }: Wording): string {
  return hrefOf({ flow: chart.id, view: 'wording', words: id });
}

/** Its links start from the folder that holds it. */
export function wordingCsv(flows: FlowModel[]): string {
  const rows = flows.flatMap((flow) =>
    inOrder(flow).map((one) => [
      flow.chart.id,
      one.kind,
      one.text,
      whereOf(flow, one),
      one.state,
      `index.html${linkTo(flow, one)}`,
      one.files?.join(', '),
    ]),
  );
  return (
    BYTE_ORDER_MARK +
    [['Flow', 'Kind', 'Text', 'Where', 'State', 'Link', 'File'], ...rows].map(csvLine).join('')
  );
}
