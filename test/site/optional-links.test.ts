// @vitest-environment jsdom
import { expect, test, vi } from 'vitest';
import { lenderConfigFaults } from '../../domain/lender-schema.ts';
import { lender } from '../../lender.config.ts';
import { PAGES } from '../../tools/qa/player/pages.ts';
import { openSite } from './open-site.tsx';

vi.mock('../../lender.config.ts', async (original) => {
  const { lender: whole } = await original<typeof import('../../lender.config.ts')>();
  const { walletUrl: _wallet, blogUrl: _blog, ...rest } = whole;
  return { lender: rest };
});

test('a config needs no wallet and no blog', () => expect(lenderConfigFaults(lender)).toEqual([]));

test.each(Object.keys(PAGES))('%s then has no word of either', async (path) => {
  await openSite(path);
  expect(document.body.textContent).not.toMatch(/wallet|blog/i);
});
