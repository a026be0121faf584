/** Today is the server's today. A phone whose battery ran flat may believe any date. */
import { correctClock } from '../../domain/clock.ts';

const PATIENCE_MS = 3000;

let asked: Promise<void> | undefined;

/** Takes a reply's Date header. */
export function setClock(date?: string | null): void {
  const error = Date.parse(date ?? '') - Date.now();
  if (!Number.isNaN(error)) correctClock(error);
}

/** For the forms that judge a date before they have made any call. Never rejects. */
export function askTheTime(): Promise<unknown> {
  // Fetched apart, to keep ky out of the home page. If it does not arrive, neither do the forms.
  asked ??= import('./http.ts').then(
    async ({ pingSite }) => setClock((await pingSite())?.headers.get('date')),
    () => undefined,
  );
  return Promise.race([asked, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}
