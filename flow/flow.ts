/** A flow is a chart together with the samples that move it. */
import type { GenericSchema } from 'valibot';
import type { AnyStateMachine, ContextFrom, EventObject, PromiseActorLogic } from 'xstate';
import type { Fields as FormFields } from '../domain/form.ts';
import type { Mail } from '../domain/mail.ts';
import { readChart, type Chart } from './chart.ts';

/** Where a chart is. */
export interface Position<Context = unknown, Input = unknown> {
  state: string;
  context: Context;
  /** What the call in flight was given. */
  input: Input;
  /** By call: the context when the server last carried it out. A server remembers what a browser forgets. */
  done?: Partial<Record<string, Context>> | undefined;
}

export interface Sample<Data = unknown, Context = unknown, Input = unknown> {
  /** In plain words: "Enter a wrong PIN", "The network is down". */
  label: string;
  /** An event's fields, or a call's outcome. */
  data?(position: Position<Context, Input>): Data;
  /** Leaves out what no person could do, or no server would say, at this point. */
  when?(position: Position<Context, Input>): boolean;
  /** On the way that most people go. */
  isUsual?: boolean;
  /** Other data for a move that the search already tries. It stays out of the search, and gets a path of its own. */
  isVariant?: boolean;
  /** The HTTP status behind an outcome: 200 unless given, 0 for no answer, and null for work done on the phone. */
  status?: number | null;
}

type Fields<Intent, Type> = Omit<Extract<Intent, { type: Type }>, 'type'>;

/** An event that has no samples is sent bare. */
export type EventSamples<Intent extends EventObject, Context> = {
  [Type in Intent['type']]?: Record<string, Sample<Fields<Intent, Type>, Context>>;
};

export type OutcomeSamples<Calls, Context> = {
  [Name in keyof Calls]: Calls[Name] extends PromiseActorLogic<infer Output, infer Input>
    ? Record<string, Sample<Output, Context, Input>>
    : never;
};

type Samples = Record<string, Record<string, Sample> | undefined>;

/** Something that must hold at every position that can be reached. */
interface Rule<Context = unknown> {
  name: string;
  holds(position: Position<Context>, call: string | null): boolean;
}

/** What to lay over a state's usual screen, to bring out words that no move does. */
export interface Overrides {
  /** Taken first. Nothing else is then laid over. */
  moves?: string[];
  /** Merged into the context. */
  context?: object;
  /** Merged into lender.config.ts. */
  config?: object;
  /** Typed into the form by field, which is then sent. */
  typed?: Record<string, string>;
  /** What is typed is left unsent. */
  isUnsent?: boolean;
  /** A file that was picked before a reload. */
  lostFile?: string;
  toast?: string;
  isOffline?: boolean;
  percentSent?: number;
  /** What the bank says of any account. */
  accountName?: string | null;
}

/** What only the explorer needs. */
export interface ExplorerData {
  /** As the applicant's progress bar counts them. */
  steps: { state: string; condition?: string | undefined }[];
  /** The moves by which most people come to a page, where the shortest way is not that. */
  entrances: Record<string, string[]>;
  /** The pages that follow the end of the usual way. */
  afterwards: string[];
  forms: { fields: FormFields; rule?: GenericSchema }[];
  moments: [state: string, overrides: Overrides][];
  /** Each with the screen that sends it, or that it tells of. */
  mails: [screen: string, mail: Mail][];
  /** In place of those, where the mail depends on how the state was reached. */
  mailsIn?(state: string, context: unknown): Mail[] | undefined;
}

interface Table<Context> {
  /** By event type, then by the sample's name. */
  events: Samples;
  /** By call, then by the sample's name. */
  outcomes: Samples;
  /** The state in which the usual way ends. */
  finish: string;
  /** The state in which a person begins again. */
  start: string;
  /** The states in which a visit may end. From anywhere, the screens must offer a way to one. */
  ends: string[];
  rules: Rule<Context>[];
  /** By the page that an OPEN event names. */
  routes: Record<string, string>;
  /** What the app puts in storage, and the context that it makes of that after a reload. */
  store(context: Context): unknown;
  restore(stored: unknown): Partial<Context>;
}

export interface Flow extends Table<unknown> {
  id: string;
  machine: AnyStateMachine;
  chart: Chart;
}

export function defineFlow<Machine extends AnyStateMachine>(
  machine: Machine,
  table: Table<ContextFrom<Machine>>,
): Flow {
  return { ...table, id: machine.id, machine, chart: readChart(machine) };
}
