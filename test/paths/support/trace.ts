import { mkdirSync, writeFileSync } from 'node:fs';
import type { Run } from './run.ts';

const FOLDER = 'test-results/paths';

/** Playwright keeps a trace of its own. In jsdom, a failure leaves what the page held after each move. */
export async function playWithTrace(run: Run, id: string, moves: string[]) {
  const pages: object[] = [];
  async function notePage(move: string) {
    const { microsteps: _all, ...page } = await run.harness.read();
    pages.push({ move, ...page });
  }

  for (const move of moves) {
    try {
      await run.play(move);
      await notePage(move);
    } catch (error) {
      await notePage(move);
      const file = `${FOLDER}/${id}.json`;
      mkdirSync(FOLDER, { recursive: true });
      writeFileSync(
        file,
        JSON.stringify({ pages, requests: run.harness.network.sent, html: document.body.innerHTML }, null, 2),
      );
      if (error instanceof Error) error.message += `\nTrace: ${file}`;
      throw error;
    }
  }
}
