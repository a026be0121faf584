import { setImmediate as endOfTurn } from 'node:timers/promises';

/**
 * Joins the calls of one turn of the event loop into one statement. A busy server takes up many calls in a
 * turn, and a round trip costs more than a row. Nothing is cached: the statement starts after its last caller.
 * `run` gives a result for each item, in their order.
 */
export function batched<Item, Result>(
  run: (items: Item[]) => Promise<Result[]>,
): (item: Item) => Promise<Result | undefined> {
  let items: Item[] = [];
  let results: Promise<Result[]> | undefined;

  return async (item) => {
    const at = items.push(item) - 1;
    results ??= endOfTurn().then(() => {
      const batch = items;
      [items, results] = [[], undefined];
      return run(batch);
    });
    return (await results)[at];
  };
}
