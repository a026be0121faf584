/** Merges everything that a chart declares into few, short paths. */
import { partOf, WHOLE_CHART } from './chart.ts';
import { pathsCovering } from './cover.ts';
import { sampleIds } from './faults.ts';
import type { Flow } from './flow.ts';
import { validPaths, type Listing, type Path } from './listing.ts';
import { happyPath, LEAVE, type PathStep } from './moves.ts';
import { nameOf } from './names.ts';
import { noteFirsts, type RunEnd } from './runs.ts';
import { search } from './search.ts';

/** Past this, a path is too long to follow by hand. */
const MOST_STEPS = 40;

/** What a move proves, each under the part of the chart that it belongs to. */
function goalsOf(step: PathStep): string[] {
  if (step.move === LEAVE) return [];
  const { id, kind } = step.move;
  // Every outcome is tried wherever its call is made, even when two take the same branch.
  const site = kind === 'outcome' ? step.transitions[0]?.replace(/:.*/, '') : '';
  return [...step.transitions, ...step.through, `${step.state}:stops`, `${site}:${id}`];
}

/** Runs to the goals that some steps leave out. Past its first round, the search goes on only while something is untaken. */
function goalsBeyond(flow: Flow, listing: Listing, known: PathStep[]): Map<string, RunEnd> {
  const goals = new Map<string, RunEnd>();
  const untaken = new Set([...flow.chart.transitions.map(({ id }) => id), ...sampleIds(flow)]);
  const note = ({ move, transitions }: PathStep): void =>
    [move.id, ...transitions].forEach((id) => untaken.delete(id));
  known.forEach(note);

  let mayStop = false;
  for (const round of search(flow, listing)) {
    for (const end of round) {
      noteFirsts(goals, [end], goalsOf);
      note(end);
      if (mayStop && untaken.size === 0) break;
    }
    if (untaken.size === 0) break;
    mayStop = true;
  }
  for (const goal of known.flatMap(goalsOf)) goals.delete(goal);
  return goals;
}

/** Named after the first surprises that it meets in the part of the chart that it is about. */
function titleOf({ chart }: Flow, steps: readonly PathStep[], part: string): string {
  const there = steps.filter(({ transitions }) => transitions.some((id) => partOf(id) === part));
  const surprises = (there.length > 0 ? there : steps).filter(
    ({ move }) => !move.isUsual && move.name !== 'OPEN',
  );
  const labels = [
    ...new Set((surprises.length > 0 ? surprises : steps.slice(-2)).map(({ move }) => move.label)),
  ];
  const told = labels.slice(0, 3).map((label) => label.replace(/^./, (first) => first.toLowerCase()));
  const isPart = chart.states.some(({ id }) => id === part);
  const name = nameOf(chart, isPart ? part : partOf(steps.at(-1)?.state ?? ''));
  return `${name}: ${told.join('; ')}${labels.length > 3 ? '; and more' : ''}`;
}

/** Listed paths that are still valid stay as they are, and new ones take up whatever those leave out. */
export function generatePaths(flow: Flow, listing: Listing): Path[] {
  const usual = { id: `${flow.id}-usual`, title: 'The usual way, from the first page to the last' };
  const kept = validPaths(flow, listing)
    .filter(({ id }) => id !== usual.id)
    .map(({ id, title, steps }) => ({
      id,
      title: title || titleOf(flow, steps, id.split('-')[1] ?? ''),
      steps,
    }));
  const paths: Path[] = [{ ...usual, steps: happyPath(flow) }, ...kept];
  const unmet = goalsBeyond(
    flow,
    listing,
    paths.flatMap(({ steps }) => steps),
  );

  const usedIds = new Set([...listing.retired, ...listing.paths.map(({ id }) => id)]);
  const parts = flow.chart.states.filter(({ parent }) => !parent).map(({ id }) => id);
  for (const part of [...parts, WHOLE_CHART]) {
    const name = part || 'other';
    const wanted = new Map([...unmet].filter(([goal]) => partOf(goal) === part));
    let number = 1;
    for (const steps of pathsCovering(flow, { wanted, metBy: goalsOf, mostSteps: MOST_STEPS })) {
      while (usedIds.has(`${flow.id}-${name}-${number}`)) number++;
      paths.push({ id: `${flow.id}-${name}-${number++}`, title: titleOf(flow, steps, name), steps });
      for (const goal of steps.flatMap(goalsOf)) unmet.delete(goal);
    }
  }
  return paths;
}
