/** A path played with no page: the drivers run, and what they would do is written down. */
import { LEAVE, positionOf, begin, type PathStep } from '../../../flow/moves.ts';
import { must } from '../../must.ts';
import { boxesOn } from './expectations.ts';
import type { BrowserTab, Link } from './tab.ts';
import { DOUBT_BUTTONS } from './screens.ts';
import { same } from './mismatch.ts';
import { Person } from './person.ts';
import type { View } from './probe.ts';
import type { Answers, Screen, Script } from './script.ts';

export type Act =
  | { does: 'visit'; address: string; links?: Link[] }
  | { does: 'fill'; answers: Answers }
  | { does: 'nothing' }
  | { does: 'pick' | 'slide'; label: string; value: string }
  | { does: 'press' | 'pressEnter' | 'follow'; label: string };

class Recorder extends Person {
  acts: Act[] = [];
  screen: Screen | undefined;

  constructor() {
    super(undefined as unknown as BrowserTab);
  }

  readonly #note = async (act: Act) => void this.acts.push(act);
  override visit = (address: string) => this.#note({ does: 'visit', address });
  override enter = (links: Link[], address: string) => this.#note({ does: 'visit', address, links });
  override press = (label: string) => this.#note({ does: 'press', label });
  override pressEnter = (label: string) => this.#note({ does: 'pressEnter', label });
  override meanwhile = () => this.#note({ does: 'nothing' });
  override follow = (label: string) => this.#note({ does: 'follow', label });
  override pick = (label: string, ...files: File[]) =>
    this.#note({ does: 'pick', label, value: files.map(({ name }) => name).join(' and ') });
  override slide = (label: string, value: number) =>
    this.#note({ does: 'slide', label, value: String(value) });

  override async fill(answers: Answers) {
    const shown = boxesOn(must(this.screen), this.typedIn(this.form));
    const changes = Object.entries(answers).filter(([label, value]) => shown[label] !== value);
    this.changes += changes.length;
    for (const [label, value] of changes) this.remember(label, label, value);
    if (changes.length > 0) await this.#note({ does: 'fill', answers: Object.fromEntries(changes) });
  }
}

export interface RecordedStep {
  step: PathStep;
  acts: Act[];
  /** The screen that they were done on, and the one that follows. There is none while the site is left. */
  on: Screen | undefined;
  screen: Screen | undefined;
}

export async function dryRun(
  { flow, drivers, screens }: Script,
  steps: readonly PathStep[],
): Promise<RecordedStep[]> {
  const person = new Recorder();
  const recorded: RecordedStep[] = [];
  for (const step of steps) {
    const { move, state, snapshot, effects } = step;
    const on = person.screen;
    const from = {
      ...positionOf(recorded.at(-1)?.step.snapshot ?? begin(flow)),
      screen: on,
      sample: move.id,
    };
    person.acts = [];
    if (move.kind === 'event' && move !== LEAVE) await drivers[move.name]?.(person, move.event, from);
    for (const effect of effects) person.forget(effect, on);
    person.screen = screens[state]?.(snapshot.context);
    person.form = person.screen?.form?.keptAs;
    recorded.push({ step, acts: person.acts, on, screen: person.screen });
  }
  return recorded;
}

/** The same button on two pages is two buttons, unless it is in the side navigation or under a field. */
function controlId(screen: Screen, name: string) {
  if (screen.progress?.[1].includes(name)) return `Side navigation: ${name}`;
  if (DOUBT_BUTTONS.includes(name)) return name;
  // A button may name a file, a service or a loan.
  return `${screen.sharedAs ?? screen.dialog ?? screen.heading}: ${name.replace(/^(Keep|Take back) \S+\.\w+$|^(Go to|take) .*/, '$1$2 …')}`;
}

export type ControlCheck = (view: View, screen: Screen) => void;

/** Gives a check that names any button or tick box on a page which none of the listed paths uses. */
export async function controlCheck(
  script: Script,
  paths: readonly (readonly PathStep[])[],
): Promise<ControlCheck> {
  const used: string[] = [];
  for (const steps of paths) {
    for (const { acts, on } of await dryRun(script, steps)) {
      const names = acts.flatMap((act) =>
        act.does === 'fill' ? Object.keys(act.answers) : act.does === 'press' ? act.label : [],
      );
      used.push(...names.map((name) => controlId(must(on), name)));
    }
  }
  const known = new Set(used);
  return ({ buttons, fields }, screen) => {
    const ticks = fields
      .filter(({ type }) => type === 'checkbox')
      .map(({ label }) => controlId(screen, label));
    const unused = [
      ...buttons.map(({ name }) => controlId(screen, name)).filter((id) => !known.has(id)),
      // A driver knows a tick box by the first words of its label.
      ...ticks.filter((id) => !used.some((start) => id.startsWith(start))),
    ];
    same('controls with no sample and driver', unused, []);
  };
}
