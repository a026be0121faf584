/** Every search value is text. The router's own parser would read the code `662E41` as a number. */
export function parseSearch(query: string): Record<string, string> {
  return Object.fromEntries(new URLSearchParams(query));
}

export function stringifySearch(search: Record<string, unknown>): string {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(search)) {
    if (typeof value === 'string') query.set(key, value);
  }
  return query.toString().replace(/^./, '?$&');
}

/** A route's `validateSearch` for some optional keys. */
export function textSearch<Key extends string>(
  ...keys: Key[]
): (search: Record<string, unknown>) => Partial<Record<Key, string>> {
  return (search) => {
    const known: Partial<Record<Key, string>> = {};
    for (const key of keys) {
      const value = search[key];
      if (typeof value === 'string') known[key] = value;
    }
    return known;
  };
}
