/** Replies that the contract allows and no sample gives. They are made from its rules, so a new field is tried too. */
import * as v from 'valibot';
import * as accounts from '../domain/contract/account.ts';
import * as applications from '../domain/contract/application.ts';
import { replyRule, type Call } from '../domain/contract/call.ts';
import { ERROR_CODES } from '../domain/contract/error-codes.ts';
import { findOut } from '../domain/contract/find-out.ts';
import { requestInvestment } from '../domain/contract/investment.ts';
import { saveStep, STEP_DOCUMENTS } from '../domain/contract/steps.ts';
import * as submitted from '../domain/contract/submitted.ts';
import { addDays, todayInLagos } from '../domain/dates.ts';
import { FILE_FIELDS } from '../domain/files.ts';
import { someOf, type Answers } from '../domain/form.ts';
import { eachFormStep } from '../domain/loan/progress.ts';
import type { Outcome, Problem } from '../machines/calls.ts';
import { saveCall } from '../machines/loan/calls.ts';
import type { Dice } from './dice.ts';
import type { Move } from './moves.ts';
import { DOCUMENTS_URL, REFERENCE } from './samples/loan-submitted.ts';
import { ANSWERS, APPLICANT, ONE_ACCOUNT } from './samples/people.ts';

/** By the name of the chart's call. */
const CONTRACT: Record<string, object | undefined> = {
  ...accounts,
  ...applications,
  ...submitted,
  ...eachFormStep(({ id }) => saveStep[id], saveCall),
  findOut,
  requestInvestment,
};

const DAYS = [-40, -1, 0, 1, 40].map((days) => addDays(todayInLagos(), days));
const IDS = ['file-1', 'file-2', 'file-bank_statement.pdf', 'file-id.pdf'];
const OTHER_PERSON = { firstname: 'Tunde', email: 'tunde@example.com', telephone: '08035550100' };
const THEIRS: Answers = {
  ...Object.assign({}, APPLICANT, ...Object.values(ANSWERS)),
  ...OTHER_PERSON,
  ...ONE_ACCOUNT,
  house_address: '9 Other Road',
  net_monthly_income: 410_000,
  ...Object.fromEntries(FILE_FIELDS.map((name) => [name, `their-${name}.pdf`])),
};

/** By the name of a field, for those whose rule says less than their meaning. The first pattern that fits decides. */
const EXAMPLES: [name: RegExp, values: unknown[]][] = [
  [/(^|_)(on|due)$/, DAYS],
  [/(^|_)at$/, DAYS.flatMap((day) => [`${day}T09:05:00.000Z`, `${day}T23:30:00.000Z`])],
  [/_url$/, [DOCUMENTS_URL, `${DOCUMENTS_URL}-2`, 'https://statements.example.com/link']],
  [/^reference$/, [REFERENCE, REFERENCE, 'LN-2B4D6-F8H9K']],
  [/^id$/, IDS],
  [/^file_names$/, [{}, ...IDS.map((id) => ({ [id]: `${id}.pdf` }))]],
  [/^typing_key$/, ['c0de', 'beef'].map((hex) => hex.repeat(16))],
  [/tenor$/, [6, 9, 12, 18]],
  [/_percent$/, [3.5, 71.25]],
  [/^revision$/, [0, 1, 7]],
  [/^unsent$/, [{}, { start: OTHER_PERSON }, { personal: { house_address: '9 Oth' }, account: ONE_ACCOUNT }]],
  ...Object.entries(ANSWERS).map(([step, answers]): [RegExp, unknown[]] => [
    new RegExp(`^${step}$`),
    [answers, someOf(THEIRS, Object.keys(answers))],
  ]),
  ...Object.entries(APPLICANT).map(([name, answer]): [RegExp, unknown[]] => [
    new RegExp(`^${name}$`),
    [answer, THEIRS[name]],
  ]),
];

/** As much of a valibot rule as says what shape a value has. */
interface Shape {
  type: string;
  isAlwaysSent?: true;
  pipe?: Shape[];
  wrapped?: Shape;
  item?: Shape;
  literal?: unknown;
  entries?: Record<string, Shape>;
  options?: readonly unknown[];
}

/** What no two items of a list share. */
function keyOf(item: unknown): unknown {
  const { reference, id, at, due, name } = Object(item);
  return reference ?? id ?? at ?? due ?? name ?? item;
}

/** A value of that shape, which keeps a good part of the `usual` one. */
function oddValue(shape: Shape, usual: unknown, name: string, dice: Dice): unknown {
  const { type, isAlwaysSent, pipe: [ours] = [], wrapped, item, entries, options = [] } = shape;
  if (isAlwaysSent && ours) return oddValue(ours, usual, name, dice);
  if (wrapped && dice.chance(usual ? 20 : 40)) return type === 'optional' ? undefined : null;
  if (type === 'literal') return shape.literal;
  if (wrapped) return oddValue(wrapped, usual, name, dice);
  const examples = EXAMPLES.find(([pattern]) => pattern.test(name))?.[1];
  if (item) {
    const length = dice.oneOf([0, 1, 1, 2, 3]);
    const items = Array.from({ length }, (_, at) => oddValue(item, Object(usual)[at], '', dice));
    return [...new Map(items.map((one) => [keyOf(one), one])).values()];
  }
  if (entries && !examples)
    return Object.fromEntries(
      Object.entries(entries).map(([key, inner]) => [key, oddValue(inner, Object(usual)[key], key, dice)]),
    );
  if (usual !== undefined && usual !== null && dice.chance(60)) return usual;
  if (examples) return dice.oneOf(examples);
  if (type === 'picklist') return dice.oneOf(options);
  if (type === 'boolean') return dice.chance(50);
  return type === 'number' ? dice.oneOf([20_000, 45_250.5, 200_000, 750_000]) : `${name} ${dice.below(2)}`;
}

function oddSuccess({ reply, extras }: Pick<Call, 'reply' | 'extras'>, usual: object, dice: Dice): object {
  const sent = oddValue({ type: 'object', entries: { ...reply, ...extras } }, usual, '', dice);
  const leftOut = dice.someOf(Object.keys(extras ?? {}), 20).map((name) => [name, undefined]);
  const read = v.parse(replyRule({ reply, extras }), {
    ...usual,
    ...Object(sent),
    ...Object.fromEntries(leftOut),
  });
  return { ...usual, ...read };
}

/** `asked` is what the call sent. */
function oddRefusal(usual: Problem, asked: object, dice: Dice): Problem {
  const names = dice.someOf([...Object.keys(asked), ...FILE_FIELDS], 35);
  return {
    ...usual,
    ...(dice.chance(25) && { errorCode: dice.oneOf(Object.values(ERROR_CODES)) }),
    ...(usual.conflicts && names.length > 0 && { conflicts: someOf(THEIRS, names) }),
    ...(usual.errors && { errors: Object.fromEntries(names.map((name) => [name, `Not this ${name}`])) }),
    ...(usual.changed && { changed: dice.someOf([...Object.keys(THEIRS), ...STEP_DOCUMENTS, 'offer'], 15) }),
  };
}

/** The same outcome with other contents. Any other move is given back. `input` is that of the call in flight. */
export function oddly(move: Move, input: unknown, dice: Dice): Move {
  const [call, usual]: [object | undefined, Outcome<object>] = [CONTRACT[move.name], move.event.output];
  if (!call || move.kind !== 'outcome' || (usual.kind !== 'ok' && usual.kind !== 'refused')) return move;
  const output =
    usual.kind === 'ok'
      ? { ...usual, value: oddSuccess(call, usual.value, dice) }
      : oddRefusal(usual, Object(input).answers ?? {}, dice);
  return { ...move, id: `${move.id}.oddly`, event: { ...move.event, output } };
}
