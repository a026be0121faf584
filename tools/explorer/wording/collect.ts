/** All the words of the flows, read off their real screens. */
import { moveIds, movesFrom, take } from '../../../flow/moves.ts';
import { screenOf } from '../../../flow/names.ts';
import { NOT_OURS } from '../../../flow/samples/outcomes.ts';
import { scenesOf, type FlowModel } from '../model/model.ts';
import { stepOf } from '../names.ts';
import { flowNamed } from '../replay.ts';
import type { Copy, Scene } from '../screen/messages.ts';
import { fieldMessagesOf } from './field-messages.ts';
import { kindOf, pageOf, wordsOn, type Words } from './on-screen.ts';
import { WordingList, type Wording } from './list.ts';
import { filesSaying, forApplicants, GAP, says, SCREEN_SOURCES, type Sources } from './written.ts';

const MAIL_FILE = 'domain/mail.ts';

/** By flow. */
export type Wordings = Record<string, Wording[]>;

/** Each move of the test paths, and each variant of one, once for the state that it leads to. */
function otherScenes({ chart, paths }: FlowModel): Scene[] {
  const flow = flowNamed(chart.id);
  const scenes = new Map<string, Scene>();
  const varied = new Set<unknown>();
  for (const { steps } of paths()) {
    for (const [at, { snapshot }] of steps.entries()) {
      const variants = (varied.has(snapshot) ? [] : movesFrom(flow, snapshot, 'variants'))
        .filter(({ status = 200 }) => status === 200)
        .map((move) => take(flow, snapshot, move));
      varied.add(snapshot);
      for (const step of [...variants, ...steps.slice(at + 1, at + 2)]) {
        const toast = step.effects.find(({ type }) => type === 'toast')?.toast.message;
        const isWait = step.snapshot.hasTag('busy');
        const key = isWait || toast ? [stepOf(step.state), toast] : [step.move.id, step.state];
        if (!scenes.has(key.join()))
          scenes.set(key.join(), { flow: flow.id, moves: moveIds([...steps.slice(0, at + 1), step]) });
      }
    }
  }
  return [...scenes.values()];
}

function momentsOf({ chart, data }: FlowModel, usual: Map<string, Scene>): Scene[] {
  return data.moments.map(([state, overrides]) => {
    const scene = usual.get(state);
    if (!scene)
      throw new Error(`flow/samples/moments.ts names ${state}, which the ${chart.id} flow does not reach.`);
    return overrides.moves
      ? { ...scene, moves: [...scene.moves, ...overrides.moves] }
      : { ...scene, overrides };
  });
}

/** The applicant's own answers are not our words. */
function isOurs({ text, element }: Words, { written }: Sources): boolean {
  if (Object.values(NOT_OURS).includes(text)) return false;
  return element.localName !== 'td' || / [a-z]/.test(text) || written.some((one) => says(text, one.text));
}

function fieldOf(element: Element | null): Element | null {
  return !element || element.hasAttribute('data-field') ? element : fieldOf(element.parentElement);
}

async function readFlow(
  flow: FlowModel,
  sources: Sources,
  copy: Copy,
  onRead: (share: number, found: Wording[]) => void,
): Promise<Wording[]> {
  const { chart, data } = flow;
  const list = new WordingList(data);
  const usual = new Map(scenesOf(flow));
  /** Where each field is first seen at rest, by its name and label. */
  const fieldScenes = new Map<string, [state: string, scene: Scene]>();

  const scenes = [...usual.values(), ...otherScenes(flow), ...momentsOf(flow, usual)];
  /** Pages, and words in their places, that have been read. */
  const seen = new Set<string>();
  for (const [at, scene] of scenes.entries()) {
    const html = await copy(scene);
    if (seen.has(html)) continue;
    seen.add(html);
    const page = pageOf(html);
    const state = page.querySelector('[data-state]')?.getAttribute('data-state') ?? '';
    const isAtRest =
      !scene.overrides && chart.states.some(({ id, tags }) => id === state && !tags.includes('busy'));
    // The page behind a dialog has a scene of its own.
    for (const behind of page.querySelectorAll('[inert]')) behind.remove();
    const screen = screenOf(chart, state);
    for (const words of wordsOn(page)) {
      const { element } = words;
      const field = fieldOf(element);
      const place = [
        screen,
        isAtRest,
        field?.getAttribute('data-field'),
        element.localName,
        element.getAttribute('class'),
        words.text,
      ].join();
      if (seen.size === seen.add(place).size || !isOurs(words, sources)) continue;
      const label = field?.querySelector('label:first-child, legend')?.textContent;
      const key = `${field?.getAttribute('data-field')} ${label}`;
      if (field && isAtRest && !fieldScenes.has(key)) fieldScenes.set(key, [state, scene]);
      const text = Object.values(NOT_OURS).reduce((own, theirs) => own.replace(theirs, GAP), words.text);
      list.note({ kind: kindOf(words), text, scene, state }, screen, label, element);
    }
    onRead(at / scenes.length, list.rows);
  }

  for (const { name, label, text, typed } of data.forms.flatMap(fieldMessagesOf)) {
    const [state = '', scene] = fieldScenes.get(`${name} ${label}`) ?? [];
    if (scene)
      list.note(
        { kind: 'Field message', text, scene: { ...scene, overrides: { typed } }, state },
        screenOf(chart, state),
        label,
      );
  }

  const callers = chart.states.filter(({ id }) => usual.has(id));
  for (const { text, calls } of sources.refusals) {
    const [state] = calls.flatMap((name) =>
      callers.filter(({ call }) => call === name || (name === 'saveStep' && call?.startsWith('save'))),
    );
    const scene = usual.get(state?.id ?? '');
    if (!state || !scene || list.rows.some((one) => says(one.text, text))) continue;
    const refused = {
      ...scene,
      moves: [...scene.moves, `${state.call}.serverFault`],
      overrides: { toast: text },
    };
    list.note({ kind: 'Server message', text, scene: refused, state: state.id }, screenOf(chart, state.id));
  }
  return list.rows;
}

/** `onRead` hears what there is so far, after each screen. */
export async function readWording(
  flows: FlowModel[],
  sources: Sources,
  copy: Copy,
  onRead?: (share: number, found: Wordings) => void,
): Promise<Wordings> {
  const all: Wordings = {};
  const charts = flows.map(({ chart }) => chart);
  const total = charts.flatMap(({ states }) => states).length;
  let done = 0;
  const written = forApplicants(sources.written, charts);
  function withFiles(rows: Wording[]): Wording[] {
    for (const row of rows) row.files ??= row.kind === 'Mail' ? [MAIL_FILE] : filesSaying(row.text, written);
    return rows;
  }
  for (const flow of flows) {
    const { id, states } = flow.chart;
    const before = done;
    all[id] = await readFlow(flow, sources, copy, (share, rows) =>
      onRead?.((before + share * states.length) / total, { ...all, [id]: withFiles(rows) }),
    );
    done += states.length;
  }

  // What is in the source and on no screen is still listed, with the first flow.
  const listed = Object.values(all).flatMap((rows) => rows.map(({ text }) => text.replace(/\s+/g, ' ')));
  const unseen = new WordingList({ mails: [] });
  for (const { file, text } of written)
    if (SCREEN_SOURCES.test(file) && !listed.some((words) => says(words, text)))
      unseen.note({ kind: 'Not pictured', text });
  Object.values(all)[0]?.push(...unseen.rows);
  withFiles(Object.values(all).flat());
  return all;
}
