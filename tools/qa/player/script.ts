/** All that is written by a tester: how each event is performed, and how each state and request is recognised. */
import type { EventObject, PromiseActorLogic } from 'xstate';
import type { Fields } from '../../../domain/form.ts';
import type { Flow, Position } from '../../../flow/flow.ts';
import type { Sent } from './network.ts';
import type { BrowserTab } from './tab.ts';
import type { Happening } from './probe.ts';

/** By label. The first words of a long label will do. */
export type Answers = Record<string, string>;

/** What a driver can do. A runner does it to a page; a dry run writes it down. */
export interface UserActions extends Pick<
  BrowserTab,
  'visit' | 'enter' | 'pick' | 'slide' | 'press' | 'pressEnter' | 'follow'
> {
  /** How many boxes they have changed. */
  readonly changes: number;
  fill(answers: Answers): Promise<unknown>;
  /** Presses a button that puts this value in that box. */
  pressToFill(button: string, label: string, value: string): Promise<unknown>;
  /** Something that is done outside the page, or not at all. */
  meanwhile(happening: Happening): Promise<unknown>;
}

/** Where an event is performed, and which of its samples it is. */
export type From<Context = unknown> = Position<Context> & { screen?: Screen; sample: string };

/** What follows from the answers in the boxes. Anything left out is as its field declares it. */
export interface Reaction {
  alsoSays?: string[];
  hints?: Answers;
  signs?: Answers;
  closed?: Record<string, string[]>;
  ranges?: Record<string, number[]>;
}

export interface Form {
  fields?: Fields;
  reacts?: (shown: Answers) => Reaction;
  /** Set when what is typed must survive leaving the page. It is the chart's name for the page. */
  keptAs?: string;
  /** What the boxes hold, until something else is typed. */
  holds?: Answers;
  /** Boxes that the form leaves out just now, though they may have been filled in earlier. */
  omits?: (shown: Answers) => string[];
  /** The INVALID event empties this box and presses this button, and the box must then show this message. */
  blank?: { label: string; submit: string; message: string };
}

export interface Screen {
  route: string;
  query?: Record<string, string | null | undefined>;
  /** The page's heading, or a dialog's title. */
  heading?: string;
  dialog?: string;
  /** Screens that are one form under several headings share this name, and so their buttons. */
  sharedAs?: string;
  /** A tab stands between a label and its value. Every sum of money on the screen must be in here, or in `alsoSays`. */
  says?: string[];
  /** Checked like `says`, and too long to ask a person to check. */
  alsoSays?: string[];
  /** Such as "Step 2 of 5", and the steps that the side navigation offers. */
  progress?: [text: string, steps: string[]];
  /** The header has "Sign out" in place of "My application". */
  canSignOut?: boolean;
  /** By their words, besides the header's and the footer's. Each is followed by some path. */
  links?: Record<string, string>;
  neverSays?: string[];
  /** Buttons that are there and can be pressed. */
  offers?: string[];
  disabled?: string[];
  /** Every button but those offered is disabled, and no box takes typing. */
  isBusy?: boolean;
  /** Its boxes, or the ones named, take typing all the same. */
  takesTyping?: boolean | string[];
  form?: Form;
  /** The fields of the form behind a dialog, which the dialog may fill in. */
  fields?: Fields;
}

export type Drivers<Intent extends EventObject, Context> = {
  [Type in Intent['type']]: (
    person: UserActions,
    event: Extract<Intent, { type: Type }>,
    from: From<Context>,
  ) => Promise<unknown>;
};

interface Endpoint<Input = unknown> {
  /** None for work that is done on the phone. */
  request?(input: Input): Sent;
}

export type Endpoints<Calls> = {
  [Name in keyof Calls]: Calls[Name] extends PromiseActorLogic<infer _Output, infer Input>
    ? Endpoint<Input>
    : never;
};

/** Methods, so that a script can name its own flow's events and context. */
interface Parts {
  driver(person: UserActions, event: EventObject, from: From): Promise<unknown>;
  screen(context: unknown): Screen;
}

export interface Script {
  flow: Flow;
  drivers: Record<string, Parts['driver']>;
  screens: Record<string, Parts['screen']>;
  endpoints: Record<string, Endpoint>;
  /** What arriving at an address means, for a reload and for the browser's Back and Forward. */
  eventAt(route: string, query: Record<string, string>, isRevisit: boolean): EventObject;
  /** Back would skip entries, and might leave the flow. */
  isOver(context: unknown): boolean;
}

function compare(what: string, folder: string, needed: string[], written: object) {
  const unique = [...new Set(needed)];
  return [
    ...unique
      .filter((name) => !(name in written))
      .map((name) => `No ${what} for ${name} in ${folder}/${what}s.ts`),
    ...Object.keys(written)
      .filter((name) => !unique.includes(name))
      .map((name) => `Unused ${what}: ${name}`),
  ];
}

/** Names whatever the script and the chart do not have in common. */
export function scriptFaults({ flow: { id, chart }, drivers, screens, endpoints }: Script): string[] {
  const folder = `test/paths/${id}`;
  const triggers = (kind: string) =>
    chart.transitions.filter((one) => one.kind === kind).map(({ name }) => name);
  const arrivedAt = (id: string) =>
    id !== chart.initial || chart.transitions.some(({ target }) => target === id);
  const shown = chart.states.filter(
    ({ id, initial, isTransient }) => !initial && !isTransient && arrivedAt(id),
  );
  return [
    ...compare('driver', folder, triggers('event'), drivers),
    ...compare(
      'screen',
      folder,
      shown.map(({ id }) => id),
      screens,
    ),
    ...compare('endpoint', folder, triggers('outcome'), endpoints),
  ];
}

export interface Planned {
  id: string;
  title: string;
  /** Move ids, `reload`, and `link.` with a link's words. */
  moves: string[];
  /** For a listed path, each step as the listing tells it. */
  lines?: string[];
}

export function scriptFor(scripts: Script[], flowId: string): Script {
  const script = scripts.find(({ flow }) => flow.id === flowId);
  if (!script)
    throw new Error(`No drivers or screens for the flow ${flowId}. Add it to test/paths/scripts.ts.`);
  return script;
}
