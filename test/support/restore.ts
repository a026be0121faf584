import { afterAll, vi } from 'vitest';

// Files that share a worker must not hand on a stopped clock or a spy.
afterAll(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});
