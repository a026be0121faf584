import { setImmediate as endOfTurn } from 'node:timers/promises';

/**
 * Joins the look-ups of one turn of the event loop into one query. A busy server takes up many calls in a
 * turn, and a round trip costs more than a row. Nothing is cached: the query starts after its last caller.
 */
export function batched<Row>(
  load: (keys: string[]) => Promise<Map<string, Row>>,
): (key: string) => Promise<Row | undefined> {
  let keys: string[] = [];
  let rows: Promise<Map<string, Row>> | undefined;

  return async (key) => {
    keys.push(key);
    rows ??= endOfTurn().then(() => {
      const batch = keys;
      [keys, rows] = [[], undefined];
      return load(batch);
    });
    return (await rows).get(key);
  };
}
