/** Which paths a runner plays: the listed ones, or those that `npm run paths` has written down for it. */
import { readFileSync } from 'node:fs';
import { readLock, validPaths } from '../../../flow/lock.ts';
import { happyPath, moveIds, type Turn } from '../../../flow/turn.ts';
import { SCRIPTS } from '../scripts.ts';
import { linkId, linksOn } from './links.ts';
import { controlCheck } from './rehearsal.ts';
import type { Script } from './script.ts';

export interface Planned {
  id: string;
  title: string;
  /** Move ids, `reload`, and `link.` with a link's words. */
  moves: string[];
}

/** A reload while a form is being sent must bring back the same form, with what was typed, and send nothing. */
function interrupted({ move, call }: Turn, index: number, turns: Turn[]) {
  const isForm = move.kind === 'event' && Object.keys(move.event).length > 1;
  // A reload loses a picked file, so that is picked again.
  const picking = turns[index - 2]?.move.name === 'PICK_FILE' ? turns.slice(index - 2, index) : [];
  return isForm && call ? [move.id, 'reload', ...picking.map((turn) => turn.move.id), move.id] : [move.id];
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

/** The listed paths, each with a reload at its end, and those that follow from them. */
export function listedPaths(script: Script): Planned[] {
  const { flow } = script;
  const listed = validPaths(flow, readLock());
  return [
    ...listed.map(({ id, title, moves }) => ({ id, title, moves: [...moves, 'reload'] })),
    {
      id: `${flow.id}-usual-with-reloads`,
      title: 'The usual way, with a reload while each form is sent',
      moves: happyPath(flow).flatMap(interrupted),
    },
    ...linkPaths(
      script,
      listed.map(({ turns }) => turns),
    ),
  ];
}

export function plans() {
  const { PATHS_PLAN } = process.env;
  const written: Record<string, Planned[]> | undefined =
    PATHS_PLAN && JSON.parse(readFileSync(PATHS_PLAN, 'utf8'));
  return SCRIPTS.map((script) => {
    let check: ReturnType<typeof controlCheck> | undefined;
    return {
      script,
      paths: written ? (written[script.flow.id] ?? []) : listedPaths(script),
      checkControls: () =>
        (check ??= controlCheck(
          script,
          validPaths(script.flow, readLock()).map(({ turns }) => turns),
        )),
    };
  });
}
