/** What an applicant would notice between an earlier version and this one. */
import { diffArrays, diffWords } from 'diff';
import type { Chart } from '../../../flow/chart.ts';
import type { StaticScreens } from '../model/model.ts';
import { stepOf } from '../names.ts';
import { pageOf, wordsOn } from '../wording/on-screen.ts';
import { forApplicants, says, type Written } from '../wording/written.ts';
import { rulesOnlyIn, tokenChanges, touches, type Rule, type TokenChange } from './styles.ts';

interface Screens {
  css: string;
  /** Null while they are being copied. */
  staticScreens: StaticScreens | null;
}

export interface Version {
  charts: Chart[];
  written: Written[];
  /** Or why that version cannot give them. */
  screens: Screens | string;
}

/** One of the two is empty for words that came or went. */
export interface Reworded {
  before: string;
  after: string;
}

export interface ChangedScreen {
  flow: string;
  state: string;
  /** The others that have changed in the same way, and in no other. */
  alike: { flow: string; state: string }[];
  what: ('new' | 'removed' | 'wording' | 'layout' | 'style')[];
  before: string | undefined;
  after: string | undefined;
  reworded: Reworded[];
}

export interface Noticed {
  ref: string;
  wording: Reworded[];
  tokens: TokenChange[];
  screens: ChangedScreen[];
  styles: { before: string[]; after: string[] };
  whyNoScreens: string | null;
}

const LEAST_LIKENESS = 0.5;

function likeness(one: string, other: string): number {
  const kept = diffWords(one, other).filter(({ added, removed }) => !added && !removed);
  return (2 * kept.reduce((sum, { value }) => sum + value.length, 0)) / (one.length + other.length);
}

/** Pairs what went with what came: the likest first, and then whatever stands in its place. What only moved is no change. */
function reworded(before: string[], after: string[]): Reworded[] {
  let place = 0;
  const parts = diffArrays(before, after).flatMap(({ added, removed, value }) => {
    if (!added && !removed) place++;
    return added || removed ? value.map((text) => ({ text, added, place })) : [];
  });
  const [went = [], came = []] = [false, true].map((side) =>
    parts.filter(
      ({ text, added }) => added === side && !parts.some((one) => one.added !== side && one.text === text),
    ),
  );
  const fits = went
    .flatMap((from) => came.map((to) => ({ from, to, fit: likeness(from.text, to.text) })))
    .filter(({ from, to, fit }) => fit >= LEAST_LIKENESS || from.place === to.place)
    .sort((one, other) => other.fit - one.fit);
  const partners = new Map<unknown, string>();
  for (const { from, to } of fits)
    if (!partners.has(from) && !partners.has(to)) partners.set(from, to.text).set(to, from.text);
  return [
    ...went.map((from) => ({ before: from.text, after: partners.get(from) ?? '' })),
    ...came.flatMap((to) => (partners.has(to) ? [] : { before: '', after: to.text })),
  ];
}

/** Words that only moved to another file are no change. */
function rewordedInSource(...versions: [Version, Version]): Reworded[] {
  const [before = [], after = []] = versions.map(({ written, charts }) => forApplicants(written, charts));
  const textsIn = (all: Written[], wanted?: string): string[] =>
    all.flatMap(({ file, text }) => (!wanted || file === wanted ? text : []));
  const [had, has] = [new Set(['', ...textsIn(before)]), new Set(['', ...textsIn(after)])];
  return [...new Set([...before, ...after].map(({ file }) => file))]
    .flatMap((file) => reworded(textsIn(before, file), textsIn(after, file)))
    .filter((pair) => !has.has(pair.before) || !had.has(pair.after));
}

/** Without its words, and without what nobody can see. */
const layoutOf = (html: string): string =>
  html
    .replace(/<option\b.*?<\/option>/g, '')
    .replace(/>[^<]+/g, '>')
    .replace(/ (?!(?:class|type|hidden|d|data-(?:tone|invalid|done))=)[\w-]+="[^"]*"/g, '');

/** Each change is pictured once, on the first screen that has it. Those with new words come first. */
function compareScreens(earlier: Screens, now: Screens): Pick<Noticed, 'screens' | 'styles'> {
  const [went, came] = [rulesOnlyIn(earlier.css, now.css), rulesOnlyIn(now.css, earlier.css)];
  const pictured = new Map<string, ChangedScreen>();
  const used = new Set<Rule>();
  const [had, has] = [earlier.staticScreens, now.staticScreens];
  for (const flow of Object.keys({ ...(has && { ...has, ...had }) })) {
    for (const state of Object.keys({ ...has?.[flow], ...had?.[flow] })) {
      const [before, after] = [had?.[flow]?.[state], has?.[flow]?.[state]];
      const screen: ChangedScreen = { flow, state, alike: [], what: [], before, after, reworded: [] };
      const changes: string[] = [];
      const note = (what: ChangedScreen['what'][number], keys: string[]): void => {
        if (keys.length > 0) screen.what.push(what);
        changes.push(...keys.map((key) => `${what} ${key}`));
      };
      if (before === undefined || after === undefined) note(before ? 'removed' : 'new', [`${flow} ${state}`]);
      else if (before !== after || went.length + came.length > 0) {
        const [was, is] = [pageOf(before), pageOf(after)];
        const [said = [], saying = []] = [was, is].map((page) => wordsOn(page).map(({ text }) => text));
        const rules = [
          ...went.filter((rule) => touches(rule, was)),
          ...came.filter((rule) => touches(rule, is)),
        ];
        for (const rule of rules) used.add(rule);
        screen.reworded = reworded(said, saying);
        note(
          'wording',
          screen.reworded.map((pair) => JSON.stringify(pair)),
        );
        note('layout', layoutOf(before) === layoutOf(after) ? [] : [`${flow} ${stepOf(state)}`]);
        note(
          'style',
          rules.map(({ selector }) => selector),
        );
      }
      const fresh = changes.filter((change) => !pictured.has(change));
      const first = pictured.get(changes[0] ?? '');
      if (first && fresh.length === 0) first.alike.push({ flow, state });
      for (const change of fresh) pictured.set(change, screen);
    }
  }
  const rank = ({ what }: ChangedScreen): number => (what[0] === 'wording' ? 0 : what[0] === 'style' ? 2 : 1);
  const shown = (rules: Rule[]): string[] => rules.flatMap((rule) => (used.has(rule) ? rule.text : []));
  return {
    screens: [...new Set(pictured.values())].sort((one, other) => rank(one) - rank(other)),
    styles: { before: shown(went), after: shown(came) },
  };
}

export function noticedSince(earlier: Version & { ref: string }, now: Version): Noticed {
  const { ref, screens: older } = earlier;
  const seen =
    typeof older === 'string' || typeof now.screens === 'string'
      ? { screens: [], styles: { before: [], after: [] }, tokens: [] }
      : { ...compareScreens(older, now.screens), tokens: tokenChanges(older.css, now.screens.css) };

  // The screens show what the config changed too, and the source has words that no usual screen does.
  const isWhole = ({ before, after }: Reworded): boolean => before !== '' && after !== '';
  const tells = (shown: Reworded, source: Reworded): boolean =>
    (['before', 'after'] as const).some((side) => source[side] !== '' && says(shown[side], source[side]));
  const onScreen = seen.screens.flatMap((screen) => screen.reworded);
  const inSource = rewordedInSource(earlier, now).filter(
    (pair) => isWhole(pair) || !onScreen.some((shown) => isWhole(shown) && tells(shown, pair)),
  );
  const all = [...inSource, ...onScreen.filter((shown) => !inSource.some((pair) => tells(shown, pair)))];
  return {
    ref,
    ...seen,
    wording: [...new Map(all.map((pair) => [JSON.stringify(pair), pair])).values()],
    whyNoScreens:
      typeof older === 'string'
        ? `${ref} cannot give its screens, as ${older}. Its wording and its charts are still compared.`
        : null,
  };
}
