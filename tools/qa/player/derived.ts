/** Paths that follow from the listed ones. They prove things about the screens that no transition stands for. */
import { partOf } from '../../../flow/chart.ts';
import type { Flow } from '../../../flow/flow.ts';
import { FLOWS } from '../../../flow/flows.ts';
import {
  happyPath,
  moveIds,
  movesFrom,
  take,
  tryNamed,
  usualMove,
  type Move,
  type PathStep,
} from '../../../flow/moves.ts';
import { must } from '../../must.ts';
import { linkId, linksOn } from './links.ts';
import type { Planned, Script } from './script.ts';

/** A reload while a form is being sent must bring back the same form, with what was typed, and send nothing again. */
function interrupted({ move, call, snapshot }: PathStep, index: number, steps: PathStep[]) {
  const isForm = move.kind === 'event' && Object.keys(move.event).length > 1;
  // A reload loses a picked file, so that is picked again.
  const picking = steps[index - 2]?.move.name === 'PICK_FILE' ? steps.slice(index - 2, index) : [];
  const findingOut = snapshot.context.unanswered ? ['findOut.notDone'] : [];
  return isForm && call
    ? [move.id, 'reload', ...findingOut, ...picking.map((step) => step.move.id), move.id]
    : [move.id];
}

/** Each step that takes a file is opened again once it is saved, and saved with another. */
function withNewFiles(usual: PathStep[]): string[] {
  return usual.flatMap((step, at) => {
    const picked = usual.slice(0, at).findLastIndex(({ move }) => move.name === 'PICK_FILE');
    const since = usual.slice(picked + 1, at + 1);
    const next = since.find(
      (one) => isAtRest(one) && partOf(one.state) !== partOf(usual[picked]?.state ?? ''),
    );
    return picked >= 0 && next === step
      ? [step.move.id, 'BACK.press', 'PICK_FILE.replacement', ...moveIds(since)]
      : step.move.id;
  });
}

/** Takes each wanted move in turn, for as long as it can happen. */
function extended(flow: Flow, steps: PathStep[], ...ids: string[]): PathStep[] {
  const { snapshot } = must(steps.at(-1));
  const possible = [...movesFrom(flow, snapshot), ...movesFrom(flow, snapshot, 'variants')];
  const move = possible.find(({ id }) => id === ids[0]);
  return move ? extended(flow, [...steps, take(flow, snapshot, move)], ...ids.slice(1)) : steps;
}

/** Carries on the usual way. It stops short where that would take a choice. */
function until(flow: Flow, steps: PathStep[], isThere: (step: PathStep) => boolean): PathStep[] {
  const last = must(steps.at(-1));
  const possible = movesFrom(flow, last.snapshot);
  const move =
    usualMove(flow, last.snapshot) ?? possible.find(({ id }) => /^(RETRY|CORRECT.unchanged)/.test(id));
  return !move || isThere(last) ? steps : until(flow, extended(flow, steps, move.id), isThere);
}

const isAtRest = ({ snapshot }: PathStep) => !snapshot.hasTag('busy');
const isSent = ({ move }: PathStep) => /^(submit\.taken|requestInvestment\.saved)$/.test(move.id);
const isFailure = ({ event }: Move) => event.output?.kind === 'failed';

function retyping(flow: Flow, { snapshot }: PathStep): string[] {
  return tryNamed(flow, snapshot, 'EDIT.again') ? ['EDIT.again', 'INVALID.blank'] : ['INVALID.blank'];
}

/** Each variant, met on the usual way. A form is then opened again, and seen through to the end. */
function variantPaths(flow: Flow): Planned[] {
  const usual = happyPath(flow);
  const met = new Set<string>();
  return usual.flatMap(({ snapshot }, at) =>
    movesFrom(flow, snapshot, 'variants')
      .filter((move) => !isFailure(move) && met.size < met.add(move.id).size)
      .map(({ id, label }) => {
        const ready = until(flow, usual.slice(0, at + 1), (step) => extended(flow, [step], id).length > 1);
        const sent = until(flow, extended(flow, ready, id), isAtRest);
        const moves = moveIds(until(flow, extended(flow, sent, 'BACK.press', id), isSent));
        return {
          id: `${flow.id}-usual-${id.replace('.', '-').toLowerCase()}`,
          title: `The usual way, but: ${label}`,
          moves,
        };
      }),
  );
}

/** The usual way, on which `detours` gives what happens at the first tries of each call. */
function hindered(flow: Flow, detours: (call: string, step: PathStep) => string[][]): string[] {
  let steps = happyPath(flow).slice(0, 1);
  const tries = new Map<string, number>();
  while (!isSent(must(steps.at(-1)))) {
    const [last, { length }] = [must(steps.at(-1)), steps];
    const call = last.call?.name ?? '';
    const detour = call && detours(call, last)[tries.get(call) ?? 0];
    tries.set(call, (tries.get(call) ?? 0) + 1);
    steps = detour ? extended(flow, steps, ...detour) : until(flow, steps, (step) => step !== last);
    if (steps.length === length) throw new Error(`No usual move leads on from ${last.state}`);
  }
  return moveIds(steps);
}

/** Each link is followed from the nearest screen that has it. Back from a link may reopen the page, so a path ends there. */
function linkPaths({ flow, screens }: Script, listed: PathStep[][]): Planned[] {
  const stops = listed
    .flatMap((steps) => steps.map((_, at) => steps.slice(0, at + 1)))
    .filter((steps) => !must(steps.at(-1)).snapshot.hasTag('busy'))
    .sort((one, other) => one.length - other.length);
  const followed = new Set<string>();
  const paths = stops.flatMap((steps) => {
    const { state, snapshot } = must(steps.at(-1));
    const screen = screens[state]?.(snapshot.context);
    if (!screen) return [];
    const links = Object.entries(linksOn(screen))
      .filter(
        ([name, to]) =>
          !FLOWS.some(({ routes }) => Object.values(routes).includes(to)) &&
          !followed.has(linkId(screen, name)),
      )
      .sort(([, one], [, other]) => Number(one.startsWith('/')) - Number(other.startsWith('/')));
    for (const [name] of links) followed.add(linkId(screen, name));
    const moves = [...moveIds(steps), ...links.map(([name]) => `link.${encodeURIComponent(name)}`)];
    return links.length > 0 ? { title: `The links on “${screen.heading}”`, moves } : [];
  });
  return paths.map((path, at) => ({ id: `${flow.id}-links-${at + 1}`, ...path }));
}

export function derivedPaths(script: Script, listed: PathStep[][]): Planned[] {
  const { flow } = script;
  return [
    {
      id: `${flow.id}-usual-with-reloads`,
      title: 'The usual way, with a reload while each form is sent',
      moves: happyPath(flow).flatMap(interrupted),
    },
    {
      id: `${flow.id}-usual-with-second-thoughts`,
      title: 'The usual way, going back a step after each lost try',
      moves: hindered(flow, (call) =>
        /^(save|request)/.test(call) ? [[`${call}.networkDown`, 'BACK.press']] : [],
      ),
    },
    {
      id: `${flow.id}-usual-with-failures`,
      title: 'The usual way, with each call failing in each passing way, and a box retyped',
      moves: hindered(flow, (_, { snapshot }) =>
        movesFrom(flow, snapshot, 'variants')
          .filter(isFailure)
          .map((move, at) =>
            at === 0 ? [move.id, ...retyping(flow, take(flow, snapshot, move))] : [move.id],
          ),
      ),
    },
    {
      id: `${flow.id}-usual-with-stalls`,
      title: 'The usual way, with each upload stalling before it goes through',
      moves: hindered(flow, (call, { snapshot }) => {
        const slow = movesFrom(flow, snapshot).find(({ kind }) => kind === 'timer');
        return slow ? [[slow.id, `${call}.networkDown`]] : [];
      }),
    },
    ...(flow.events.PICK_FILE?.replacement
      ? [
          {
            id: `${flow.id}-usual-with-new-files`,
            title: 'The usual way, replacing each file once it is saved',
            moves: withNewFiles(happyPath(flow)),
          },
          {
            id: `${flow.id}-usual-slowly`,
            title: 'The usual way, with a pause after each box',
            moves: moveIds(happyPath(flow)).toSpliced(1, 0, 'slowly'),
          },
        ]
      : []),
    ...variantPaths(flow),
    ...linkPaths(script, listed),
  ];
}
