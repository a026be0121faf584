/** A path as a test case that a person can follow, in the words that are on the screen. */
import type { Chart } from '../../../flow/chart.ts';
import type { Path } from '../../../flow/listing.ts';
import type { FlowPaths } from '../../../flow/report.ts';
import { NOT_A_DOCUMENT } from '../../../flow/samples/files.ts';
import { APPLICANT, SECRETS } from '../../../flow/samples/people.ts';
import type { PathStep } from '../../../flow/moves.ts';
import { screenOf } from '../../../flow/names.ts';
import { must } from '../../must.ts';
import { addressOf } from '../player/addresses.ts';
import { dryRun, type Act, type RecordedStep } from '../player/dry-run.ts';
import { scriptFor, type Form, type Screen, type Script } from '../player/script.ts';

export const BENCH_PORT = 4300;
export const BENCH_URL = `http://127.0.0.1:${BENCH_PORT}`;

export interface CaseStep {
  /** What the person does. */
  action: string;
  data: [label: string, value: string][];
  /** What must be made to happen behind the page. The bench does this by itself. */
  arranged: string[];
  expected: string[];
}

export interface TestCase {
  flow: string;
  id: string;
  title: string;
  priority: 'High' | 'Medium' | 'Low';
  tags: string[];
  preconditions: string[];
  /** The names of the files that it picks. */
  files: string[];
  steps: CaseStep[];
}

/** A timer this long is something that a person sits through. */
const NOTICED_MS = 3000;

const TAGS: Record<string, RegExp> = {
  network: /\.(networkDown|serverFault)$|slowUpload/,
  'sign-in': /^(SIGN_IN|VERIFY|UNLOCK)\./,
  'long-wait': /^(IDLE|ABANDON)\./,
  'emailed-code': /^VERIFY\./,
  refusal: /\.(notQualified|declined|refused|invalid)$/,
  'two-devices': /\.(stale|caughtUp|alreadySubmitted)$/,
  upload: /^(PICK_FILE|UPLOAD)\./,
  'other-server': /\.(unsupported|basic)$/,
};

const quoted = (words: string) => `“${words.replace('\t', '” beside “').replaceAll('\t', '” and “')}”`;

/** The server makes up references and codes, so the samples' own cannot be promised. */
const asSeen = (text: string) => text.replace(/\b(LN|IN)-\w{5}-\w{5}( on \d+ \w+ \d{4})?/g, '$1-…');

function actionOf(act: Act, on: Screen | undefined, site: string): string {
  switch (act.does) {
    case 'visit': {
      if (!act.links) return `Open ${site}/#${act.address}`;
      const taps = act.links.map(([name, which = 'first']) => `the ${which} ${quoted(name)}`);
      return `Open ${site}/${act.address.replace(/^[^?]*/, '')} and tap ${taps.join(', then ')}`;
    }
    case 'nothing':
      return '';
    case 'fill':
      return 'Set these boxes';
    case 'pick':
      return `Under ${quoted(act.label)}, choose the file ${act.value}`;
    case 'slide':
      return `Drag the slider to ${Number(act.value).toLocaleString('en')}`;
    case 'pressEnter':
      return `Press Enter in ${quoted(act.label)}`;
    default:
      // That is its name for a screen reader.
      if (act.label.startsWith('Change ') && on?.offers?.includes('SUBMIT'))
        return `Beside ${quoted(act.label.slice('Change '.length).replace(/^./, (first) => first.toUpperCase()))}, tap “Change”`;
      return `Tap ${quoted(act.label)}${on?.progress?.[1].includes(act.label) ? ' in the side navigation, in a wide window' : ''}`;
  }
}

function dataOf(act: Act): CaseStep['data'] {
  const SPECIAL = { '': '(empty)', yes: '(ticked)', [SECRETS.code]: '(the 6 digits in the newest mail)' };
  const answers = act.does === 'fill' ? Object.entries(act.answers) : [];
  return answers.map(([label, value]) => [
    label,
    label.startsWith('Same as') && !value ? '(not ticked)' : (SPECIAL[value] ?? value),
  ]);
}

/** They are checked where a form is sent wrong, and not each time that a case passes through it. */
function hintsOf({ fields = {}, holds = {}, reacts, omits }: Form): string[] {
  return Object.values(fields).flatMap(({ label, hint: usual }) => {
    const hint = reacts?.(holds).hints?.[label] ?? usual;
    return hint && !omits?.(holds).includes(label) ? `The hint for ${quoted(label)} is ${quoted(hint)}` : [];
  });
}

function expectedOf(chart: Chart, steps: RecordedStep[], site: string): string[] {
  const { screen, step } = must(steps.at(-1));
  const [{ on, step: first }] = steps as [RecordedStep];
  // It is over before anyone could look.
  if (!screen || step.snapshot.hasTag('preparing')) return ['Go straight on to the next step'];
  const effects = steps.flatMap((one) => one.step.effects);
  const toast = effects.findLast(({ type }) => type === 'toast')?.toast;
  const mistakes = Object.values<string>(step.move.event.output?.errors ?? {});
  const blank = first.move.name === 'INVALID' ? on?.form?.blank : undefined;
  const shown = chart.states.find(({ id }) => id === screenOf(chart, step.state))?.title;
  return [
    ...(shown ? [`The screen is ${quoted(shown)}`] : []),
    screen.dialog
      ? `A dialog says ${quoted(screen.dialog)}`
      : `The heading is ${quoted(must(screen.heading))}`,
    ...(screen.route === on?.route ? [] : [`The address is ${site}/#${addressOf(screen)}`]),
    ...(toast ? [`For 5 seconds a message says ${quoted(toast.message)}`] : []),
    ...(blank ? [`${quoted(blank.label)} says ${quoted(blank.message)}`] : []),
    ...(blank ? hintsOf(must(on?.form)) : []),
    ...mistakes.map((message) => `A box says ${quoted(message)}`),
    ...(screen.says ?? []).map((words) => `The page says ${quoted(asSeen(words))}`),
    ...(screen.isBusy ? ['The page is waiting for the server'] : []),
    ...(effects.some(({ type }) => type === 'openWindow')
      ? ['A new window opens, unless the browser blocks it. Close it']
      : []),
  ];
}

/** Nothing needs arranging for what a plain server does, or for what the person's own answers bring about. */
const COMES_BY_ITSELF =
  /^(prepareFile\.|recalculate\.(priced|lowered)|(signIn|verifyCode|resume)\.(accepted|refused)|emailCode\.sent|choosePin\.set|correctAccount\.saved)/;

function stepOf(chart: Chart, steps: RecordedStep[], next: PathStep | undefined, site: string): CaseStep {
  const [{ acts, on, step }] = steps as [RecordedStep];
  const said = acts.map((act, at) =>
    actionOf(act, on, site).replace(/^./, (first) => (at > 0 ? first.toLowerCase() : first)),
  );
  const outcomes = steps
    .map((one) => one.step.move)
    .filter(({ kind, isUsual, id }) => kind === 'outcome' && !isUsual && !COMES_BY_ITSELF.test(id));
  const { snapshot } = must(steps.at(-1)).step;
  const isHeld = next && snapshot.hasTag('busy') && !snapshot.hasTag('preparing');
  return {
    action:
      said.filter((one, at) => one.toLowerCase() !== said[at - 1]?.toLowerCase()).join(', then ') ||
      step.move.label,
    data: acts.flatMap(dataOf),
    arranged: [...outcomes.map(({ label }) => label), ...(isHeld ? ['The server is slow to answer'] : [])],
    expected: expectedOf(chart, steps, site),
  };
}

export function needsAnAccount(steps: readonly PathStep[]): boolean {
  const first = steps.find(({ move }) =>
    /^(createAccount\.(new|known)|SIGN_IN|VERIFY|EMAIL_CODE|HAVE_CODE)/.test(move.id),
  );
  return first !== undefined && first.move.id !== 'createAccount.new';
}

async function caseOf(script: Script, { id, title, steps }: Path, site: string): Promise<TestCase> {
  const flow = script.flow.id;
  const groups: RecordedStep[][] = [];
  const recorded = await dryRun(script, steps);
  for (const one of recorded) {
    const { kind, delayMs = 0 } = one.step.move;
    if (kind === 'event' || delayMs >= NOTICED_MS) groups.push([]);
    must(groups.at(-1)).push(one);
  }
  const ids = steps.map(({ move }) => move.id);
  const tags = Object.keys(TAGS).filter((tag) => ids.some((one) => must(TAGS[tag]).test(one)));
  const files = [
    ...new Set(
      recorded.flatMap(({ acts }) =>
        acts.flatMap((act) => (act.does === 'pick' ? act.value.split(' and ') : [])),
      ),
    ),
  ];
  const movesMoney = ids.some((one) => /^(acceptOffer|submit|requestInvestment)\./.test(one));
  const hasPin = ids.includes('SIGN_IN.right');
  return {
    flow,
    id,
    title,
    priority: tags.includes('other-server') ? 'Low' : movesMoney ? 'High' : 'Medium',
    tags: [...new Set([flow, must(id.split('-')[1]).replace('signIn', 'sign-in'), ...tags])],
    files,
    preconditions: [
      `A new browser tab, in which ${site} has not been open`,
      ...(needsAnAccount(steps)
        ? [`${APPLICANT.email} has an account, and has just been mailed a code`]
        : []),
      ...(hasPin ? [`The account’s PIN is ${SECRETS.pin}`] : []),
      ...files.map((name) =>
        name === NOT_A_DOCUMENT.name ? `A text file that has been renamed ${name}` : `A PDF called ${name}`,
      ),
    ],
    steps: groups.map((group, at) => stepOf(script.flow.chart, group, groups[at + 1]?.[0]?.step, site)),
  };
}

export function casesOf(
  scripts: Script[],
  all: Pick<FlowPaths, 'flow' | 'paths'>[],
  site: string,
): Promise<TestCase[]> {
  return Promise.all(
    all.flatMap(({ flow, paths }) => paths.map((path) => caseOf(scriptFor(scripts, flow.id), path, site))),
  );
}
