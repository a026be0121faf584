import { createMemoryHistory, RouterProvider } from '@tanstack/react-router';
import { cleanup, render, screen } from '@testing-library/react';
import { onTestFinished, vi } from 'vitest';
import { createAppRouter } from '../../src/routes/router.ts';

export async function openSite(address: string) {
  vi.stubGlobal('scrollTo', () => {});
  onTestFinished(() => {
    cleanup();
    sessionStorage.clear();
  });
  const router = createAppRouter(createMemoryHistory({ initialEntries: [address] }));
  await router.load();
  render(<RouterProvider router={router} />);
  await screen.findByRole('heading', { level: 1 });
  return router;
}
