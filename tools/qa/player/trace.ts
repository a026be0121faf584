import { mkdirSync, writeFileSync } from 'node:fs';
import { must } from '../../must.ts';
import type { Run } from './run.ts';
import type { Planned } from './script.ts';

const FOLDER = 'test-results/paths';

/** Playwright keeps a trace of its own. In jsdom, a failure leaves what the page held after each move. */
export async function playWithTrace(run: Run, { id, moves }: Planned): Promise<void> {
  const pages: object[] = [];
  for (const move of moves) {
    try {
      await run.play(move);
      const { microsteps: _all, ...page } = must(run.lastSeen);
      pages.push({ move, ...page });
    } catch (error) {
      pages.push({ move, ...(await run.tab.read()) });
      const file = `${FOLDER}/${id}.json`;
      mkdirSync(FOLDER, { recursive: true });
      writeFileSync(
        file,
        JSON.stringify({ pages, requests: run.tab.network.sent, html: document.body.innerHTML }, null, 2),
      );
      if (error instanceof Error) error.message += `\nTrace: ${file}`;
      throw error;
    }
  }
}
