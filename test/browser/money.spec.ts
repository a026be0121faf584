/** A whole loan, through a final offer to the payout, under two pricings. The figures were worked out apart from the product. */
import { join } from 'node:path';
import type { Locator } from '@playwright/test';
import { lender as config } from '../../lender.config.ts';
import { throwaway, type Lender } from '../../tools/qa/real/lender.ts';
import { removeDir } from '../../tools/test-server/data-dir.ts';
import { copyProject, viteBuild } from '../../tools/test-server/project-copy.ts';
import { longDate, shortDate } from '../../tools/qa/player/forms.ts';
import { PAGES } from '../../tools/qa/player/pages.ts';
import { REDUCING } from '../support/pricing.ts';
import { ACCOUNT, PIN, type Applicant } from './applicant.ts';
import { expect, test } from './paths-fixtures.ts';
import { isInView } from './phone.ts';
import { layoutFaults } from './screen-probes.ts';
import { heading, openApp } from './site-support.ts';

type Figures = Record<string, string>;

/** ₦80,000 a month is offered `first`, takes more over 18 months, and is then offered ₦400,000. */
interface Journey {
  first: string;
  applied: Figures;
  final: Figures;
  lastRepayment: string;
  untrue: RegExp;
}

const FLAT: Journey = {
  first: '₦623,000 over 12 months',
  applied: {
    'Loan amount': '₦795,500',
    'Monthly repayment': '₦79,991.94',
    'Total interest': '₦644,355',
    'Total repayable': '₦1,439,855',
  },
  final: {
    'Loan amount': '₦400,000',
    'Monthly repayment': '₦40,222.22',
    'Total interest': '₦324,000',
    'Total repayable': '₦724,000',
  },
  lastRepayment: '₦40,222.26',
  untrue: /reducing|still owe|\bfees?\b/i,
};

const WITH_FEES: Journey = {
  first: '₦729,000 over 12 months',
  applied: {
    'Loan amount': '₦972,500',
    'Management fee': '₦10,454.38',
    Insurance: '₦5,227.19',
    'You receive': '₦956,818.43',
    'Monthly repayment': '₦79,975.38',
    'Total interest': '₦467,056.89',
    'Total repayable': '₦1,439,556.89',
  },
  final: {
    'Loan amount': '₦400,000',
    'Management fee': '₦4,300',
    Insurance: '₦2,150',
    'You receive': '₦393,550',
    'Monthly repayment': '₦32,894.76',
    'Total interest': '₦192,105.66',
    'Total repayable': '₦592,105.66',
  },
  lastRepayment: '₦32,894.74',
  untrue: /\bflat\b|no fee/i,
};

const naira = (amount: number) =>
  `₦${amount.toLocaleString('en', { minimumFractionDigits: Number.isInteger(amount) ? 0 : 2 })}`;

/** A record's terms, as a page or a mail should give them. */
function wordsOf(terms): Figures {
  const mark = terms.paid_on ? '' : ' (expected)';
  return {
    'Loan amount': naira(terms.loan_amount),
    ...Object.fromEntries(terms.fees.map(({ name, amount }) => [name, naira(amount)])),
    ...(terms.fees.length > 0 && { 'You receive': naira(terms.amount_received) }),
    'Monthly repayment': naira(terms.monthly_repayment),
    'Total interest': naira(terms.total_interest),
    'Total repayable': naira(terms.total_repayable),
    APR: `${terms.apr_percent.toFixed(2)}%${mark}`,
    'First repayment': longDate(terms.first_due) + mark,
    'Last repayment': longDate(terms.last_due) + mark,
  };
}

const cellsOf = async (rows: Locator) =>
  (await rows.allInnerTexts()).map((row) => row.trim().split(/[\t\n]+/));

async function borrow(
  applicant: Applicant,
  { inbox }: Lender,
  { first, applied, final, lastRepayment, untrue }: Journey,
) {
  const { page, person } = applicant;
  const main = page.getByRole('main');
  const comeBack = () => page.evaluate(() => dispatchEvent(new Event('focus')));
  async function onScreen(rows = main.getByRole('row')) {
    expect(await main.innerText()).not.toMatch(untrue);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    return Object.fromEntries((await cellsOf(rows)).map(([label, ...values]) => [label, values.join(' | ')]));
  }
  async function mailed(subject: RegExp) {
    const { text } = await inbox!.mailTo(person.email, subject);
    expect(text).not.toMatch(untrue);
    return Object.fromEntries(text.split('\n').map((line) => line.split(': ')));
  }

  await page.addInitScript(() => (window.open = () => null));
  await applicant.reach('offer');
  await applicant.seesHeading(first);
  await isInView(applicant.button('CONTINUE'));
  await applicant.press(`take ${applied['Loan amount']} over 18 months`);
  await applicant.seesHeading(`${applied['Loan amount']} over 18 months`);
  await applicant.fill({ loan_tenor: '12' });
  await applicant.seesHeading(first);
  await isInView(applicant.button('CONTINUE'));
  await applicant.fill({ loan_tenor: '18' });
  await applicant.seesHeading(`${applied['Loan amount']} over 18 months`);
  await onScreen();
  const offerPage = await main.innerText();
  await applicant.press('CONTINUE');
  await applicant.answer(ACCOUNT);
  await applicant.isAt('preview');
  const previewed = await onScreen(page.locator('section', { hasText: 'Loan offer' }).getByRole('row'));
  await applicant.press('SUBMIT');
  await applicant.press('Go to your documents');
  const reference = await applicant.reference();
  const recordAt = async (stage: string) => {
    await expect.poll(async () => (await inbox!.recordOf(reference)).stage).toBe(stage);
    return inbox!.recordOf(reference);
  };

  const submitted = (await recordAt('received')).terms;
  const before = wordsOf(submitted);
  expect(before).toMatchObject(applied);
  expect(previewed).toMatchObject(before);
  expect(await mailed(/^We have your loan/)).toMatchObject(before);
  for (const figure of [...Object.values(applied), `${submitted.apr_percent.toFixed(2)}%`])
    expect(offerPage).toContain(figure);

  await inbox!.setStage(reference, { stage: 'offered', loan_amount: 400_000 });
  const offer = (await recordAt('offered')).final_offer;
  const now = wordsOf(offer.terms);
  expect(now).toMatchObject(final);
  expect(await mailed(/^Final offer/)).toMatchObject(now);
  await page.getByRole('link', { name: 'See where it stands' }).tap();
  await applicant.answer({ pin: PIN }, 'Continue');
  await applicant.isAt('status.shown.current.offered');
  expect(await onScreen(main.locator('tbody'))).toMatchObject(
    Object.fromEntries(Object.keys(now).map((label) => [label, `${before[label]} | ${now[label]}`])),
  );

  await main.getByText('Last repayment').evaluate((row) => row.scrollIntoView({ block: 'center' }));
  await isInView(main.getByText('We now offer'));

  await applicant.press('ACCEPT');
  await applicant.press('Yes, accept');
  await applicant.isAt('status.shown.current.approved');
  await isInView(main.getByRole('heading', { name: '₦400,000 over 18 months' }));
  await expect(main.locator('output a[href^="tel:"]')).toHaveCSS('white-space', 'nowrap');
  await applicant.reads(`${final['You receive'] ?? final['Loan amount']} to your account ending 4579`);
  expect(await recordAt('approved')).toMatchObject({
    terms: offer.terms,
    final_offer: { status: 'accepted' },
  });
  expect(await mailed(/^Approved/)).toMatchObject(now);

  await inbox!.setStage(reference, { stage: 'paid_out' });
  const { terms, submitted_terms } = await recordAt('paid_out');
  expect(submitted_terms).toEqual(submitted);
  const schedule = Object.fromEntries(
    terms.schedule.map(({ due, amount }) => [shortDate(new Date(due)), naira(amount)]),
  );
  expect(Object.values(schedule)).toEqual([...Array(17).fill(final['Monthly repayment']), lastRepayment]);
  const paid = { ...wordsOf(terms), ...final, ...schedule };
  expect(await mailed(/^Paid out/)).toMatchObject(paid);
  await comeBack();
  await applicant.isAt('status.shown.current.paidOut');
  expect(await onScreen()).toMatchObject(schedule);
  await page.getByRole('link', { name: 'Key facts' }).tap();
  await applicant.isAt('keyFacts');
  expect(await onScreen()).toMatchObject(paid);
  await expect(main).not.toContainText(/expected/i);
  const margin = { top: '1cm', bottom: '1cm', left: '1cm', right: '1cm' };
  expect(String(await page.pdf({ format: 'A4', margin })).match(/\/Type \/Page\b/g)).toHaveLength(1);
}

test('a flat loan with no fee is the same on screen, in mail and in the record', ({ applicant, lender }) =>
  borrow(applicant, lender, FLAT));

const asAnotherLender = test.extend<{ other: Lender }>({
  other: [
    async ({ playwright: _playwright }, provide) => {
      const project = await copyProject({
        ...config,
        name: 'Continental Heritage Microfinance Limited',
        contact: { ...config.contact, email: 'customerexperience@examplefinanceng.com' },
        loan: { ...config.loan, ...REDUCING },
      });
      await Promise.all([viteBuild(project), viteBuild(project, '--config', 'vite.server.config.ts')]);
      const other = await throwaway(join(project, 'dist/site'), {}, join(project, 'dist/server/cli.js'));
      await provide(other);
      await other.stop();
      await removeDir(project);
    },
    { timeout: 180_000 },
  ],
  baseURL: ({ other }, provide) => provide(other.url),
});

// One test, since the build takes longer than all the rest of it.
asAnotherLender(
  'so is one with reducing interest and two fees, and a long name and email fit',
  async ({ applicant, other, page }) => {
    for (const path of [...Object.keys(PAGES), '/loan-application/start-application']) {
      await openApp(page, `/#${path}`);
      await expect(heading(page)).toHaveText(PAGES[path] ?? "Let's get you started");
      expect.soft(await page.evaluate(layoutFaults), path).toEqual([]);
      const logo = await page.locator('header a').first().boundingBox();
      expect.soft(logo!.height, `The name on ${path} takes two lines at most`).toBeLessThanOrEqual(44);
    }
    await borrow(applicant, other, WITH_FEES);
  },
);
