/** All that the explorer shows is in its address: `#/<flow>/<state>?view=…`. */
import { useMemo, useSyncExternalStore } from 'react';

/** How things are shown. Every link keeps these as they are, unless it names them. */
const SETTINGS = ['device', 'failures', 'names', 'way', 'code'] as const;
const OPTIONS = [
  'view',
  'moves',
  'path',
  'at',
  'diagram',
  'words',
  'filter',
  'kind',
  'screen',
  ...SETTINGS,
] as const;

export interface Address extends Partial<Record<(typeof OPTIONS)[number], string | undefined>> {
  flow: string;
  state?: string | undefined;
}

export function parseAddress(hash: string): Address {
  const [, path = '', query] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const [flow = '', ...state] = path.split('/').filter(Boolean);
  const search = new URLSearchParams(query);
  const options = Object.fromEntries(OPTIONS.map((name) => [name, search.get(name) ?? undefined]));
  return { ...options, flow, state: state.join('.') || undefined };
}

export function hrefOf(to: Address): string {
  const now = parseAddress(globalThis.location?.hash ?? '');
  const address = { ...Object.fromEntries(SETTINGS.map((name) => [name, now[name]])), ...to };
  const query = OPTIONS.filter((name) => address[name] !== undefined)
    .map((name) => `${name}=${encodeURIComponent(address[name] ?? '').replaceAll('%2C', ',')}`)
    .join('&');
  return `#/${address.flow}${address.state ? `/${address.state}` : ''}${query && `?${query}`}`;
}

export function goTo(address: Address): void {
  location.assign(hrefOf(address));
}

/** For a setting, or a step of a path or a simulation, which would otherwise bury the browser's Back button. */
export function moveTo(address: Address): void {
  history.replaceState(null, '', hrefOf(address));
  // At once, so that a box whose text is in the address keeps its caret.
  dispatchEvent(new Event('hashchange'));
}

function subscribe(onChange: () => void): () => void {
  addEventListener('hashchange', onChange);
  return () => removeEventListener('hashchange', onChange);
}

export function useAddress(): Address {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  return useMemo(() => parseAddress(hash), [hash]);
}
