/** Builds a copy of the project for another lender, changing lender.config.ts and nothing else. */
import { execFile } from 'node:child_process';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createMemoryHistory, RouterProvider } from '@tanstack/react-router';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { lender } from '../lender.config.ts';
import { PAGES } from '../tools/qa/player/pages.ts';
import { apiClient, investmentDetails, newApplicant, newPerson, succeeds } from './support/applicant.ts';
import { removeDir } from '../tools/test-server/data-dir.ts';
import { copyProject, viteBuild } from '../tools/test-server/project-copy.ts';
import { startServer, type ServerProcess } from '../tools/test-server/server-process.ts';

const other: typeof lender = {
  ...lender,
  name: 'Savannah & Sons $& Credit',
  brandColour: '#1b2a5c',
  accentColour: '#7fd1c7',
  siteUrl: 'https://savannah.test',
  contact: {
    email: 'care@savannah.test',
    phone: '+234 800 111 2222',
    address: '9 Test Road, Kano',
    hours: 'Every day',
  },
  leadership: [{ office: 'Chair', duties: 'Leads the board.', holder: 'Test Holder' }],
  loan: {
    ...lender.loan,
    minAmount: 100_000,
    maxAmount: 802_500,
    minMonths: 1,
    maxMonths: 6,
    defaultMonths: 1,
    interest: 'reducing',
    monthlyRatePercent: 3,
    fees: [
      { name: 'Management fee', percent: 1, vatPercent: 7.5 },
      { name: 'Search fee', amount: 2_000 },
    ],
    servedState: 'Kano',
  },
  // As an earlier release had them: past what is lent.
  calculators: {
    ...lender.calculators,
    home: {
      minAmount: 50_000,
      maxAmount: 1_500_000,
      amount: 500_000,
      minMonths: 3,
      maxMonths: 12,
      months: 6,
    },
  },
  investment: {
    minAmount: 50_000,
    durationsInDays: [30, 365],
    yearlyRatePercent: { flexible: 11, fixed: 12, dollar: 5 },
    withholdingTaxPercent: 15,
  },
  policy: { ...lender.policy, minimumAge: 21, retentionYears: 1, rateChangeNoticeDays: 30 },
};

const OLD_WORDS = /Lagoon Finance|hello@example|700 000 0000|Victoria Island|#0b4a36|#e3b04b/;
const OLD_FIGURES =
  /[Ff]lat|\b1 months|12 months|Lagos|4\.5%|18%|18 months|18 or older|₦200,000|₦5,000,000|10% withholding/;

let project: string;
let server: ServerProcess;

async function htmlOf(path: string) {
  const { createAppRouter } = await import(join(project, 'src/routes/router.ts'));
  const router = createAppRouter(createMemoryHistory({ initialEntries: [path] }));
  await router.load();
  return renderToStaticMarkup(createElement(RouterProvider, { router }));
}

async function textOf(path: string) {
  return (await htmlOf(path)).replace(/<script.*?<\/script>|<[^>]+>/gs, '').replaceAll('&amp;', '&');
}

beforeAll(async () => {
  project = await copyProject(other);
  await viteBuild(project);
  await viteBuild(project, '--config', 'vite.server.config.ts');
  server = await startServer({ built: join(project, 'dist/server/cli.js') });
}, 120_000);

afterAll(async () => {
  await server?.stop();
  await removeDir(project);
});

test('the served page has the new name, colours and link preview, and no built file has the old', async () => {
  const html = await (await fetch(server.url)).text();
  expect(html).toContain('| Savannah &amp; Sons $&amp; Credit</title>');
  expect(html).toContain('--brand:#1b2a5c');
  expect(html).toContain('--accent:#7fd1c7');
  expect(html).toContain('content="https://savannah.test/assets/preview-');

  const files = await readdir(join(project, 'dist'), { recursive: true });
  const texts = files.filter((name) => /\.(html|js|svg)$/.test(name));
  expect(texts.length).toBeGreaterThan(4);
  for (const name of texts) {
    // The config's own check gives the default colour as an example, and a live server knows the number to refuse.
    const text = (await readFile(join(project, 'dist', name), 'utf8'))
      .replace('such as #0b4a36', '')
      .replace('^\\+234 700 000 0000$', '');
    expect(OLD_WORDS.exec(text)?.[0], name).toBeUndefined();
  }
});

test.each(Object.keys(PAGES))('%s names the new lender and keeps no old figure', async (path) => {
  const text = await textOf(path);
  expect(text).toContain(other.name);
  expect(text).toContain(other.contact.phone);
  expect(OLD_FIGURES.exec(text)?.[0]).toBeUndefined();
});

test.each([
  ['/', '₦100,000 to ₦802,500'],
  ['/', 'Estimated monthly repayment₦92,298.75You borrow₦500,000You receive, after fees₦492,625'],
  ['/FAQs', '3% a month on what you still owe'],
  ['/terms-conditions', 'Management fee, 1% of the loan plus 7.5% VAT; Search fee, ₦2,000.'],
  ['/terms-conditions', 'a minimum of 30 days'],
  ['/loans', '1 month to 6 months'],
  ['/investments', 'Dollar: 5% per annum'],
  ['/investments', '365 days₦5,100.00'],
  ['/leadership-team', 'Test Holder, Chair'],
  ['/FAQs', 'aged 21 or older who live in Kano'],
  ['/terms-conditions', 'We give you 30 days of notice'],
  ['/terms-conditions', 'We deduct 15% withholding tax'],
  ['/privacy-policy', 'for 1 year after'],
])('%s says "%s"', async (path, sentence) => {
  expect(await textOf(path)).toContain(sentence);
});

test.each(['/', '/loans'])('each slider on %s reaches both ends of what is lent', async (path) => {
  const sliders = (await htmlOf(path)).match(/<input[^>]*type="range"[^>]*>/g)!;
  const ranges = sliders.map((tag) =>
    ['min', 'max', 'step'].map((name) => Number(new RegExp(` ${name}="(\\d+)"`).exec(tag)![1])),
  );
  expect(ranges.slice(0, 2)).toEqual([
    [100_000, 802_500, 2_500],
    [1, 6, 1],
  ]);
});

test('the server lends by the new limits and rate, and its mail says so', async () => {
  const applicant = await newApplicant(server.url, 'personal');
  const tooLong = await applicant.employment({ loan_amount: 800_000, loan_tenor: 12 });
  expect(tooLong.body.errors).toEqual({ loan_tenor: 'Maximum duration is 6 months' });

  const offer = { loan_amount: 120_000, loan_tenor: 6, monthly_repayment: 22_151.7 };
  await succeeds(applicant.employment({ loan_amount: 120_000, loan_tenor: 6 }));
  expect(await succeeds(applicant.offer())).toMatchObject(offer);
  await succeeds(applicant.accept(offer));
  await succeeds(applicant.account());
  await succeeds(applicant.submit());

  const receipt = await server.mailTo(applicant.person.email, /loan application/);
  expect(receipt.from?.name).toBe(other.name);
  expect(receipt.text).toContain('Monthly repayment: ₦22,151.70');
  expect(receipt.text).toContain('Management fee: ₦1,290\nSearch fee: ₦2,000\nYou receive: ₦116,710');
  expect(receipt.text).toContain('care@savannah.test, +234 800 111 2222\n9 Test Road, Kano');
});

test('the server applies the new minimum age and investment terms', async () => {
  const api = apiClient(server.url);
  // In the middle of the year, as Lagos and this machine may be in different ones.
  const aged19or20 = newPerson({ dob: `${new Date().getFullYear() - 20}-07-01` });
  expect((await api.post('/user/account/create', aged19or20)).body.errors.dob).toContain('21');

  const tooLittle = { ...investmentDetails(), amount: 40_000, duration: 30 };
  const { body } = await api.post('/v2/api/investment/calculate', tooLittle);
  expect(body.errors).toEqual({ amount: 'Investments start at ₦50,000' });
});

test('the entry form offers the tenors that are lent', async () => {
  const { entryFields } = await import(join(project, 'domain/loan/start.ts'));
  expect(entryFields.tenor.options.map(({ label }) => label)).toEqual([
    '30 days (1 month)',
    '90 days (3 months)',
    '180 days (6 months)',
  ]);
});

test('a faulty config stops both builds and the start, and each fault is named', async () => {
  const loan = { ...other.loan, minAmount: 900_000, fees: [{ name: 'Search fee', amount: '2000' }] };
  const refused = await copyProject({ ...other, brandColour: '#ffffcc', loan });
  onTestFinished(() => removeDir(refused));
  const faults =
    /brandColour: is too light.*loan.fees.0.amount: .*loan: minAmount must not exceed maxAmount/s;
  await expect(viteBuild(refused)).rejects.toThrow(faults);
  await expect(viteBuild(refused, '--config', 'vite.server.config.ts')).rejects.toThrow(faults);
  const options = { cwd: refused, env: { PATH: process.env.PATH, PORT: '0' }, timeout: 30_000 };
  const start = promisify(execFile)(process.execPath, ['--import', 'tsx', 'server/cli.ts', 'serve'], options);
  await expect(start).rejects.toThrow(faults);
}, 60_000);
