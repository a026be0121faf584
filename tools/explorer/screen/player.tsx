/** Brings the real screen to the end of a replay. No actor runs, so no call is made and no timer fires. */
import { flushSync } from 'react-dom';
import type { Root } from 'react-dom/client';
import { toast } from 'react-hot-toast/headless';
import type { AnyEventObject, AnyMachineSnapshot } from 'xstate';
import { lender } from '../../../lender.config.ts';
import type { FormEffect } from '../../../machines/form-step.ts';
import { metaOf, type PageMeta } from '../../../machines/position.ts';
import { uploadProgress } from '../../../src/api/upload.ts';
import { memoryStore } from '../../../src/storage.ts';
import { showToast } from '../../../src/wizard/Toasts.tsx';
import { TypedAnswers } from '../../../src/wizard/typed-answers.ts';
import type { PathStep } from '../../../flow/moves.ts';
import { stepOf } from '../names.ts';
import { endOf, flowNamed, follow } from '../replay.ts';
import type { Scene } from './messages.ts';
import { perform, settle, typeAndSend } from './perform.ts';
import { LiveScreen } from './LiveScreen.tsx';

/** How many steps came before the last page was opened. Their answers are in the context, so need no typing. */
function stepsBeforeLastPage(steps: PathStep[]): number {
  const routes = steps.map(({ snapshot }) => metaOf<PageMeta>(snapshot)?.route);
  const last = routes.findLast(Boolean);
  const left = routes.findLastIndex((route) => route !== undefined && route !== last);
  return routes.findIndex((route, index) => index > left && route === last) + 1;
}

function merged(base: unknown, over: unknown): unknown {
  if (typeof over !== 'object' || !over || typeof base !== 'object' || !base) return over;
  const changed = Object.entries(over).map(([key, value]) => [key, merged(Reflect.get(base, key), value)]);
  return Object.assign(Array.isArray(base) ? [] : {}, base, Object.fromEntries(changed));
}

function overridden(snapshot: AnyMachineSnapshot, { overrides }: Scene): AnyMachineSnapshot {
  return overrides?.context
    ? { ...snapshot, context: merged(snapshot.context, overrides.context) }
    : snapshot;
}

const CONFIG = { ...lender };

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
        <LiveScreen
          take={this.#mounts}
          flow={flow}
          typed={this.#typed}
          snapshot={snapshot}
          accountName={this.#shown?.overrides?.accountName}
          send={this.#send}
        />,
      ),
    );
  }

  async #perform({ move }: PathStep): Promise<void> {
    if (move.kind !== 'event') return;
    const heard: AnyEventObject[] = (this.#heard = []);
    await perform(move.event, () => heard.some(({ type }) => type !== 'EDIT'));
    this.#heard = null;
  }

  /** How many of a scene's moves are on screen already, when it carries on from there. */
  #alreadyShown({ flow, moves, wantsCopy }: Scene): number | null {
    const shown = this.#shown;
    // A copy must be the same whatever came before it.
    const carriesOn =
      !wantsCopy &&
      shown?.flow === flow &&
      !shown.overrides &&
      shown.moves.length < moves.length &&
      shown.moves.every((id, index) => id === moves[index]);
    return carriesOn ? shown.moves.length : null;
  }

  async show(scene: Scene): Promise<void> {
    const flow = flowNamed(scene.flow);
    Object.assign(lender, merged(CONFIG, scene.overrides?.config ?? {}));
    const steps = follow(scene);
    const shown = this.#alreadyShown(scene);
    const last = steps.at(-1);
    const from = shown ?? stepsBeforeLastPage(steps.slice(0, -1));
    this.#shown = scene;
    const { overrides = {} } = scene;
    Object.defineProperty(navigator, 'onLine', { value: !overrides.isOffline, configurable: true });
    uploadProgress.report(overrides.percentSent);
    toast.remove();
    if (shown === null) {
      this.#mounts++;
      this.#typed = new TypedAnswers(memoryStore());
      this.#render(flow.id, endOf(flow, steps.slice(0, from)));
    }

    for (const step of steps.slice(from)) {
      const wasJustDone = step === last && shown !== null && scene.sent?.[step.move.id];
      if (!wasJustDone) await this.#perform(step);
      for (const effect of step.effects) this.#typed.apply(effect as FormEffect);
      this.#render(flow.id, step.snapshot);
    }
    if (overrides.context) {
      // A form reads some of the context only as it opens.
      this.#mounts++;
      const page = stepOf(last?.state ?? '');
      if (overrides.lostFile)
        this.#typed.apply({ type: 'rememberFileNames', page, names: { file: overrides.lostFile } });
      this.#render(flow.id, overridden(endOf(flow, steps), scene));
    }
    if (overrides.typed) {
      this.#heard = [];
      await typeAndSend(overrides.typed, overrides.isUnsent);
      this.#heard = null;
    }
    flushSync(() => {
      if (overrides.toast) showToast({ tone: 'error', message: overrides.toast });
      else if (!scene.overrides)
        for (const effect of last?.effects ?? []) if (effect.type === 'toast') showToast(effect.toast);
    });
    await settle();
  }
}
