import type { Network } from './network.ts';
import type { Happening, View } from './probe.ts';

/** A link's words, and `last` for the lowest of several. */
export type Link = [name: string, which?: 'last'];

/** The real app in a page. Each runner supplies one, and everything else is shared. */
export interface BrowserTab {
  network: Network;
  /** Loads the app if it is not there yet; otherwise changes the address, as typing in the address bar does. */
  visit(address: string): Promise<unknown>;
  /** Arrives from the home page by these links, where the runner has a home page. `address` is where they lead. */
  enter(links: Link[], address: string): Promise<unknown>;
  /** Unloads the page and keeps its tab. */
  leave(): Promise<unknown>;
  reload(): Promise<unknown>;
  canGo(direction: 'back' | 'forward'): Promise<boolean>;
  go(direction: 'back' | 'forward'): Promise<unknown>;
  press(button: string): Promise<unknown>;
  follow(link: string): Promise<unknown>;
  slide(label: string, value: number): Promise<unknown>;
  type(label: string, text: string): Promise<unknown>;
  pressEnter(label: string): Promise<unknown>;
  pressEscape(): Promise<unknown>;
  choose(label: string, option: string): Promise<unknown>;
  toggle(label: string): Promise<unknown>;
  pick(label: string, ...files: File[]): Promise<unknown>;
  happen(what: Happening): Promise<unknown>;
  finishReading(): Promise<unknown>;
  /** The page's clock stands still until this moves it. */
  wait(ms: number): Promise<unknown>;
  read(): Promise<View>;
  /** Uncaught errors in the page. */
  errors: string[];
}

/** `Date of birth / Day` is the box `Day` in the group `Date of birth`. */
export function splitLabel(label: string): { group?: string; name: string } {
  const [group, name] = label.split(' / ');
  return name ? { group, name } : { name: label };
}
