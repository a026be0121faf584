/** Paths that follow from the listed ones. They prove things about the screens that no transition stands for. */
import type { Flow } from '../../../flow/flow.ts';
import { happyPath, moveIds, movesFrom, take, type Move, type Turn } from '../../../flow/turn.ts';
import { linkId, linksOn } from './links.ts';
import type { Planned, Script } from './script.ts';

/** A reload while a form is being sent must bring back the same form, with what was typed, and send nothing. */
function interrupted({ move, call }: Turn, index: number, turns: Turn[]) {
  const isForm = move.kind === 'event' && Object.keys(move.event).length > 1;
  // A reload loses a picked file, so that is picked again.
  const picking = turns[index - 2]?.move.name === 'PICK_FILE' ? turns.slice(index - 2, index) : [];
  return isForm && call ? [move.id, 'reload', ...picking.map((turn) => turn.move.id), move.id] : [move.id];
}

/** The first of the wanted moves that can happen, each time, until none can. */
function extended(flow: Flow, turns: Turn[], ...wishes: ((move: Move) => boolean)[]): Turn[] {
  const { snapshot } = turns.at(-1)!;
  const move = wishes[0] && movesFrom(flow, snapshot).find(wishes[0]);
  return move ? extended(flow, [...turns, take(flow, snapshot, move)], ...wishes.slice(1)) : turns;
}

const named = (id: string) => (move: Move) => move.id === id;

function usually(flow: Flow, turns: Turn[], isThere: (turn: Turn) => boolean): Turn[] {
  if (isThere(turns.at(-1)!)) return turns;
  const further = extended(flow, turns, ({ isUsual, kind }) => isUsual && kind !== 'timer');
  return further === turns ? turns : usually(flow, further, isThere);
}

const isAtRest = ({ snapshot }: Turn) => !snapshot.hasTag('busy');

/** The usual way as far as a form, which is then filled in another way, looked at again, and seen through to the end. */
function variantPaths(flow: Flow): Planned[] {
  const usual = happyPath(flow);
  return usual.slice(0, -1).flatMap(({ snapshot }, at) => {
    const { name, kind } = usual[at + 1]!.move;
    const others = movesFrom(flow, snapshot).filter(
      (move) => kind === 'event' && move.name === name && !move.isUsual && name !== 'PICK_FILE',
    );
    return others.map(({ id, label }) => {
      const sent = usually(flow, extended(flow, usual.slice(0, at + 1), named(id)), isAtRest);
      const again = extended(
        flow,
        sent,
        named('BACK.press'),
        (move) => move.id === id || (move.isUsual && move.name === name),
      );
      const moves = moveIds(
        usually(flow, again, ({ move }) => /^(submit|requestInvestment)\./.test(move.id)),
      );
      return { id: `${flow.id}-usual-${id.split('.')[1]}`, title: `The usual way, but: ${label}`, moves };
    });
  });
}

/** Each form's first try is lost, and the person goes back a step before trying again. What was typed must be there. */
function withSecondThoughts(flow: Flow): string[] {
  let turns = happyPath(flow).slice(0, 1);
  const tried = new Set<string>();
  while (!/^(submit|requestInvestment)\.(taken|saved)/.test(turns.at(-1)!.move.id)) {
    const { call } = turns.at(-1)!;
    const isFirstTry = call && /^(save|request)/.test(call.name) && !tried.has(call.name);
    if (isFirstTry) tried.add(call.name);
    turns = isFirstTry
      ? extended(flow, turns, named(`${call.name}.networkDown`), named('BACK.press'))
      : extended(
          flow,
          turns,
          (move) => move.id === 'CORRECT.unchanged' || (move.isUsual && move.id !== 'after.slowUpload'),
        );
  }
  return moveIds(turns);
}

/** Each link is followed from the nearest screen that has it. Back from a link may reopen the page, so a path ends there. */
function linkPaths({ flow, screens }: Script, listed: Turn[][]): Planned[] {
  const stops = listed
    .flatMap((turns) => turns.map((_, at) => turns.slice(0, at + 1)))
    .filter((turns) => !turns.at(-1)!.snapshot.hasTag('busy'))
    .sort((one, other) => one.length - other.length);
  const followed = new Set<string>();
  const paths = stops.flatMap((turns) => {
    const { state, snapshot } = turns.at(-1)!;
    const screen = screens[state]?.(snapshot.context);
    const links = Object.entries(screen ? linksOn(screen) : {})
      .filter(
        ([name, to]) => !Object.values(flow.routes).includes(to) && !followed.has(linkId(screen!, name)),
      )
      .sort(([, one], [, other]) => Number(one.startsWith('/')) - Number(other.startsWith('/')));
    for (const [name] of links) followed.add(linkId(screen!, name));
    const moves = [...moveIds(turns), ...links.map(([name]) => `link.${encodeURIComponent(name)}`)];
    return links.length > 0 ? { title: `The links on “${screen!.heading}”`, moves } : [];
  });
  return paths.map((path, at) => ({ id: `${flow.id}-links-${at + 1}`, ...path }));
}

export function derivedPaths(script: Script, listed: Turn[][]): Planned[] {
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
      moves: withSecondThoughts(flow),
    },
    ...variantPaths(flow),
    ...linkPaths(script, listed),
  ];
}
