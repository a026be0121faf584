/** JSON under a key. It never throws: when storage is full or denied, values last as long as the page. */
export interface Store {
  read: (key: string) => unknown;
  write: (key: string, value: unknown) => void;
}

export function memoryStore(): Store {
  const values = new Map<string, unknown>();
  return { read: (key) => values.get(key), write: (key, value) => void values.set(key, value) };
}

/** What storage would not take. It carries the applicant through this visit. */
const refused = new Map<string, unknown>();

const watchers = new Set<() => void>();

/** Hears of every write to session storage. Gives the way to stop. */
export function watchStores(watcher: () => void): () => void {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

/** Session storage, so that a shared phone keeps nothing once the tab closes. */
export function sessionStore(prefix: string): Store {
  return {
    read(key) {
      if (refused.has(`${prefix}.${key}`)) return refused.get(`${prefix}.${key}`);
      try {
        return JSON.parse(sessionStorage.getItem(`${prefix}.${key}`) ?? '');
      } catch {
        return undefined;
      }
    },
    write(key, value) {
      refused.delete(`${prefix}.${key}`);
      try {
        // Removing first means that a failed write leaves nothing, never something out of date.
        sessionStorage.removeItem(`${prefix}.${key}`);
        if (value !== undefined) sessionStorage.setItem(`${prefix}.${key}`, JSON.stringify(value));
      } catch {
        refused.set(`${prefix}.${key}`, value);
      }
      for (const watcher of watchers) watcher();
    },
  };
}
