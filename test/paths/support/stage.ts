import type { Network } from './network.ts';
import type { View } from './probe.ts';

/** The real app in a page. Each runner supplies one, and everything else is shared. */
export interface Stage {
  network: Network;
  /** Loads the app if it is not there yet; otherwise changes the address, as typing in the address bar does. */
  visit(address: string): Promise<void>;
  reload(): Promise<void>;
  canGo(direction: 'back' | 'forward'): Promise<boolean>;
  go(direction: 'back' | 'forward'): Promise<void>;
  press(button: string): Promise<void>;
  type(label: string, text: string): Promise<void>;
  choose(label: string, option: string): Promise<void>;
  toggle(label: string): Promise<void>;
  pick(label: string, file: File): Promise<void>;
  /** The page's clock stands still until this moves it. */
  wait(ms: number): Promise<void>;
  read(): Promise<View>;
  /** Uncaught errors in the page. */
  errors: string[];
}

/** `Date of birth / Day` is the box `Day` in the group `Date of birth`. */
export function splitLabel(label: string): { group?: string; name: string } {
  const [group, name] = label.split(' / ');
  return name ? { group, name } : { name: label };
}
