const PROBE_TIMEOUT_MS = 8000;

/**
 * `navigator.onLine` is true on a connection that carries nothing, so ask the server. Undefined if the code that asks,
 * which follows the home page, did not arrive either.
 */
async function siteIsReachable(): Promise<boolean | undefined> {
  const http = await import('./api/http.ts').catch(() => undefined);
  return http && Boolean((await http.pingSite(PROBE_TIMEOUT_MS))?.ok);
}

/** The mark lives in the history entry: it outlasts the reload even where storage is denied. */
function markAndReload(): void {
  history.replaceState({ ...history.state, reloadedForCode: true }, '');
  location.reload();
}

export async function reloadIfReachable(): Promise<void> {
  if ((await siteIsReachable()) ?? navigator.onLine) markAndReload();
}

/** A deployment has replaced the code that this tab runs. Reloads once at most. */
export async function reloadForNewCode(): Promise<void> {
  if ((await siteIsReachable()) && !history.state?.reloadedForCode) markAndReload();
}
