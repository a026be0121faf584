/** What the explorer and the screen in its iframe say to each other. */
import type { AnyEventObject } from 'xstate';
import type { Overrides } from '../../../flow/flow.ts';
import type { Replay } from '../replay.ts';

export interface Scene extends Replay {
  overrides?: Overrides | undefined;
  /** Words to point out. */
  find?: string | undefined;
  /** Asks for a static copy of the screen. */
  wantsCopy?: boolean;
}

export type Report =
  | { type: 'ready' }
  | { type: 'sent'; event: AnyEventObject }
  | { type: 'followed'; link: string }
  | { type: 'copied'; html: string }
  | { type: 'failed'; message: string };

/** Gives the HTML of a scene's screen. */
export type Copy = (scene: Scene) => Promise<string>;

/** Asks a page for copies, one at a time and each only once. `hear` must be given what the page reports. */
export function copier(post: (scene: Scene) => void): { copy: Copy; hear: (report: Report) => void } {
  const copies = new Map<string, Promise<string>>();
  let answer: ((report: Report) => void) | undefined;
  const nextReport = (): Promise<Report> => new Promise((resolve) => (answer = resolve));
  // The first is that it is ready.
  let queue = nextReport();

  async function ask(scene: Scene): Promise<string> {
    queue = queue.then(() => {
      const reported = nextReport();
      post({ ...scene, wantsCopy: true });
      return reported;
    });
    const report = await queue;
    if (report.type === 'copied') return report.html;
    throw new Error(`The screen after ${scene.moves.at(-1)} failed: ${Object(report).message}`);
  }

  return {
    hear(report) {
      if (report.type !== 'sent' && report.type !== 'followed') answer?.(report);
    },
    copy(scene) {
      const key = JSON.stringify(scene);
      const html = copies.get(key) ?? ask(scene);
      copies.set(key, html);
      return html;
    },
  };
}
