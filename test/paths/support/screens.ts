/** The ways in which one state's screen differs from its neighbour's. */
import type { Screen } from './script.ts';

export type Look<Context> = (context: Context) => Screen;

/** Lists are added to, and anything else is replaced. */
export function plus<Context>(
  look: Look<Context>,
  more: Partial<Screen> | ((context: Context) => Partial<Screen>),
): Look<Context> {
  return (context) => {
    const [base, extra] = [look(context), typeof more === 'function' ? more(context) : more];
    const both = (list: 'says' | 'offers') => [...(base[list] ?? []), ...(extra[list] ?? [])];
    return { ...base, ...extra, says: both('says'), offers: both('offers') };
  };
}

/** The same buttons, all disabled. */
export function busy<Context>(look: Look<Context>): Look<Context> {
  return (context) => {
    const screen = look(context);
    return { ...screen, isBusy: true, offers: [], disabled: screen.offers };
  };
}

export function slow<Context>(look: Look<Context>): Look<Context> {
  return plus(busy(look), { says: ['Still sending your file'], offers: ['Cancel upload'] });
}
