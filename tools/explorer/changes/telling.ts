/** The words that the Changes view and changes.md share. */
import type { Chart } from '../../../flow/chart.ts';
import { fullNameOf, inWords, screenOf } from '../../../flow/names.ts';
import { hrefOf } from '../app/address.ts';
import type { Change } from '../model/marked-chart.ts';
import type { FlowModel } from '../model/model.ts';
import { linkTo, whereOf } from '../wording/where.ts';
import { says } from '../wording/written.ts';
import type { ChangedScreen, Noticed, Reworded } from './noticed.ts';
import type { TokenChange } from './styles.ts';

export function placeOf(
  flows: FlowModel[],
  { after }: Reworded,
): { where: string; href: string } | undefined {
  const rows = flows.flatMap((flow) => flow.wording.map((words) => ({ flow, words })));
  const found =
    rows.find(({ words }) => words.text === after) ??
    rows.find(({ words }) => after && says(words.text.replace(/\s+/g, ' '), after));
  if (!found) return undefined;
  const { flow, words } = found;
  const what = words.kind === 'Mail' ? `Mail “${words.text.split('\n', 1).join()}”` : words.kind;
  return { where: `${what}, in ${whereOf(flow, words)}`, href: linkTo(flow, words) };
}

const chartOf = (flows: FlowModel[], flow: string): Pick<Chart, 'states'> =>
  flows.find(({ chart }) => chart.id === flow)?.chart ?? { states: [] };

export function screenName(
  flows: FlowModel[],
  { flow, state }: Pick<ChangedScreen, 'flow' | 'state'>,
): string {
  return `${inWords(flow)} › ${fullNameOf(chartOf(flows, flow), state)}`;
}

/** Names each screen that has the same change once, with those of its states that show it. */
export function alsoOn(flows: FlowModel[], { alike }: ChangedScreen): string {
  const screens = new Map<string, string[]>();
  for (const { flow, state } of alike) {
    const screen = screenName(flows, { flow, state: screenOf(chartOf(flows, flow), state) });
    const part = screenName(flows, { flow, state }).slice(`${screen} › `.length);
    screens.set(screen, [...(screens.get(screen) ?? []), part].filter(Boolean));
  }
  const names = Array.from(screens, ([screen, parts]) =>
    parts.length > 0 ? `${screen} (${parts.join(', ')})` : screen,
  );
  return names.length > 0 ? `The same change is on ${names.join('; ')}.` : '';
}

export const isColour = (value: string): boolean => /^(#|rgb|hsl|oklch|color-mix)/.test(value);

/** `brand` is "Brand colour". */
export function tokenName({ name, after }: TokenChange): string {
  return `${inWords(name.replaceAll('-', ' '))}${isColour(after) ? ' colour' : ''}`;
}

export function chartChanges(flows: FlowModel[]): { change: Change; text: string; href: string }[] {
  return flows.flatMap(({ chart }) => {
    const [flow, name] = [chart.id, (id: string) => fullNameOf(chart, id)] as const;
    return [
      ...chart.states.flatMap(({ id, change, description }) =>
        change
          ? {
              change,
              text: `${inWords(flow)} › ${name(id)}: ${description}`,
              href: hrefOf({ flow, state: id }),
            }
          : [],
      ),
      ...chart.transitions.flatMap(({ change, description, source, target, formerTarget }) => {
        const former = formerTarget ? `, and no longer to ${name(formerTarget)}` : '';
        const text = `${description}, from ${inWords(flow)} › ${name(source)} to ${name(target)}${former}`;
        return change ? { change, text, href: hrefOf({ flow, state: source || target }) } : [];
      }),
    ];
  });
}

export function isUnchanged(flows: FlowModel[], { wording, tokens, screens }: Noticed): boolean {
  return [wording, tokens, screens, chartChanges(flows)].every(({ length }) => length === 0);
}

const plain = (text: string): string => text.replace(/[\\`*_<>[\]|#~@]/g, '\\$&');

function diffBlock(went: string[], came: string[]): string {
  return [
    '````diff',
    ...went.filter(Boolean).map((line) => `- ${line}`),
    ...came.filter(Boolean).map((line) => `+ ${line}`),
    '````',
  ].join('\n');
}

export function changesMarkdown(
  flows: FlowModel[],
  { ref, wording, tokens, screens, styles, whyNoScreens }: Noticed,
): string {
  const list = (lines: string[]): string =>
    lines.map((line) => `- ${plain(line)}`).join('\n') || 'No change.';
  const words = wording.flatMap((one) => [
    plain(placeOf(flows, one)?.where ?? (one.after ? 'Elsewhere' : 'No longer used')),
    diffBlock([one.before], [one.after]),
  ]);
  const hasStyles = styles.before.length + styles.after.length > 0;
  const parts = [
    `# What applicants would notice since ${plain(ref)}`,
    '## Wording',
    ...(words.length > 0 ? words : ['No change.']),
    '## Colours and sizes',
    list(tokens.map((token) => `${tokenName(token)}: ${token.before} is now ${token.after}`)),
    '## Screens',
    whyNoScreens
      ? plain(whyNoScreens)
      : list(
          screens.map((screen) =>
            `${screenName(flows, screen)}: ${screen.what.join(', ')}. ${alsoOn(flows, screen)}`.trim(),
          ),
        ),
    ...(screens.length > 0 ? ['The explorer’s Changes view has each before and after, at both widths.'] : []),
    ...(hasStyles
      ? [`<details><summary>Style rules</summary>\n\n${diffBlock(styles.before, styles.after)}\n\n</details>`]
      : []),
    '## States and transitions',
    list(chartChanges(flows).map(({ change, text }) => `${inWords(change)}: ${text}`)),
  ];
  return `${parts.join('\n\n')}\n`;
}
