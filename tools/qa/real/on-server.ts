/** What a run needs in order to end its calls on a real server. */
import type { Extras } from '../player/run.ts';
import type { Planned } from '../player/script.ts';
import type { BrowserTab } from '../player/tab.ts';
import { answerer, checkSignOut } from './agreement.ts';
import { audit } from './audit.ts';
import type { ArrangingProxy } from './proxy.ts';

export function onServer(proxy: ArrangingProxy, tab: BrowserTab, { moves }: Planned): Extras {
  const signOuts: Request[] = [];
  tab.network.onLogout = (request) => signOuts.push(request);
  return {
    // On about half the paths, each save follows a mistaken try whose reply was lost.
    answer: answerer(proxy, moves.length % 2 === 0, async () => (await tab.read()).rows),
    async afterMove(count) {
      for (const request of signOuts.splice(0)) await checkSignOut(proxy, request);
      if (count === moves.length) await audit(proxy);
    },
  };
}
