/** Brings the real screen to the end of a trail. No actor runs, so no call is made and no timer fires. */
import { flushSync } from 'react-dom';
import type { Root } from 'react-dom/client';
import { toast } from 'react-hot-toast/headless';
import { getMicrosteps, type AnyEventObject, type AnyMachineSnapshot } from 'xstate';
import { declaredRoute, statePath } from '../../../machines/position.ts';
import { memoryStore } from '../../../src/wizard/storage.ts';
import { showToast } from '../../../src/wizard/Toasts.tsx';
import { TypedAnswers } from '../../../src/wizard/typed-answers.ts';
import type { Step } from '../../step.ts';
import { endOf, flowNamed, follow } from '../trail.ts';
import type { Scene } from './messages.ts';
import { perform, tick } from './perform.ts';
import { Stage } from './Stage.tsx';

/** How many steps came before the last page was opened. Their answers are in the context, so need no typing. */
function stepsBeforeLastPage(steps: Step[]): number {
  const routes = steps.map(({ snapshot }) => declaredRoute(snapshot));
  const last = routes.findLast(Boolean);
  const left = routes.findLastIndex((route) => route !== undefined && route !== last);
  return routes.findIndex((route, index) => index > left && route === last) + 1;
}

export class Player {
  #typed = new TypedAnswers(memoryStore());
  #shown: Scene | null = null;
  #mounts = 0;
  /** While the player presses a button itself, what the screen sends goes no further than here. */
  #heard: AnyEventObject[] | null = null;

  constructor(
    private readonly root: Root,
    private readonly onSend: (event: AnyEventObject) => void,
  ) {}

  readonly #send = (event: AnyEventObject): void => {
    if (this.#heard) this.#heard.push(event);
    else this.onSend(event);
  };

  #render(flow: string, snapshot: AnyMachineSnapshot): void {
    flushSync(() =>
      this.root.render(
        <Stage take={this.#mounts} flow={flow} typed={this.#typed} snapshot={snapshot} send={this.#send} />,
      ),
    );
  }

  #forget({ effects }: Step): void {
    for (const { type, page, fields } of effects) {
      if (type === 'forgetTyped') this.#typed.forget(page, fields);
      if (type === 'forgetPickedFile') this.#typed.keepFile(page, null);
      if (type === 'forgetEverythingTyped') this.#typed.forgetEverything();
    }
  }

  async #perform({ move }: Step): Promise<void> {
    if (move.kind !== 'event') return;
    const heard: AnyEventObject[] = (this.#heard = []);
    await perform(move.event, () => heard.length > 0);
    this.#heard = null;
  }

  /** How many of a scene's moves are on screen already, when it carries on from there. */
  #alreadyShown({ flow, moves }: Scene): number | null {
    const shown = this.#shown;
    const carriesOn =
      shown?.flow === flow &&
      !shown.stopAt &&
      shown.moves.length < moves.length &&
      shown.moves.every((id, index) => id === moves[index]);
    return carriesOn ? shown.moves.length : null;
  }

  async show(scene: Scene): Promise<void> {
    const flow = flowNamed(scene.flow);
    const steps = follow(scene);
    const shown = this.#alreadyShown(scene);
    const last = steps.at(-1);
    const from = shown ?? stepsBeforeLastPage(steps.slice(0, -1));
    this.#shown = scene;
    toast.remove();
    if (shown === null) {
      this.#mounts++;
      this.#typed = new TypedAnswers(memoryStore());
      this.#render(flow.id, endOf(flow, steps.slice(0, from)));
    }

    for (const step of steps.slice(from)) {
      const wasJustDone = step === last && shown !== null && scene.sent?.[step.move.id];
      if (!wasJustDone) await this.#perform(step);
      this.#forget(step);
      const instants =
        step === last && scene.stopAt
          ? getMicrosteps(flow.machine, endOf(flow, steps.slice(0, -1)), step.move.event)
          : [];
      const [instant] = instants.find(([{ value }]) => statePath(value) === scene.stopAt) ?? [];
      this.#render(flow.id, instant ?? step.snapshot);
    }
    if (!scene.stopAt)
      for (const effect of last?.effects ?? []) if (effect.type === 'toast') showToast(effect.toast);
    await tick();
  }
}
