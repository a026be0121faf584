// @vitest-environment jsdom
import { screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { expect, test } from 'vitest';
import { openSite } from './open-site.tsx';

const PROMISES = {
  '/terms-conditions': [
    'at least 18 years old',
    '7 days of notice',
    'reminder 2 working days before',
    'try again within 24 hours',
    'after 48 hours bears accelerated interest, at 7% plus the borrowing rate',
    'minimum of 60 days and a maximum of 360 days',
    '20% of the interest accrued',
    'About 3 days before a note matures',
    'within 15 working days',
  ],
  '/privacy-policy': ['aged 18 or older', 'for 5 years after our relationship', 'within 1 month.'],
  '/FAQs': [
    'note is ₦200,000',
    'tenor is 90 days',
    '10% withholding tax',
    'about 6 hours',
    'covering 6 months',
  ],
  '/loans': ['₦200,000 to ₦5,000,000', 'within 24 hours', '6 months bank statement'],
  '/investments': ['up to 18% per annum', '180 days₦15,978.08', '365 days₦32,400.00'],
};

test.each(Object.entries(PROMISES))('%s states its figures', async (path, phrases) => {
  await openSite(path);
  for (const phrase of phrases) expect(screen.getByRole('main').textContent).toContain(phrase);
});

test('the FAQs have at least 20 questions, and three tabs share them out', async () => {
  await openSite('/FAQs');
  const questions = () => [...document.querySelectorAll('summary')].map(({ textContent }) => textContent);
  const all = questions();
  expect(new Set(all).size).toBeGreaterThanOrEqual(20);

  const byTab = [];
  for (const name of ['Investment', 'Loans', 'Repayments']) {
    await userEvent.click(screen.getByRole('tab', { name }));
    byTab.push(...questions());
  }
  expect(byTab).toEqual(all);
});
