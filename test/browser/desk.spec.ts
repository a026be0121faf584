/** A new officer, who has only what the server prints, while each applicant's own page is open. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test as base, type Page } from '@playwright/test';
import { startServer, type ServerProcess } from '../../tools/test-server/server-process.ts';
import {
  apiClient,
  investmentRequest,
  newApplicant,
  succeeds,
  tokenIn,
  visitorAt,
  type Fields,
} from '../support/applicant.ts';
import { PASSWORD, PDFS } from '../support/pdfs.ts';
import { Applicant, pdf, PIN } from './applicant.ts';
import { LAPTOP, Officer } from './officer.ts';

const KEY = 'k'.repeat(32);

/** Each test has a server of its own, and so an empty queue. */
const test = base.extend<{ env: object; hasMouse: boolean; server: ServerProcess; officer: Officer }>({
  env: [{}, { option: true }],
  hasMouse: [true, { option: true }],
  server: async ({ env }, provide) => {
    const server = await startServer({ siteDir: process.env.SITE_DIR, env: { ...env } });
    await provide(server);
    await server.stop();
  },
  officer: async ({ page, server, hasMouse }, provide) => {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (said) => said.text().includes('Content Security Policy') && faults.push(said.text()));
    await expect
      .poll(() => server.printed().stdout)
      .toMatch(/Loan officers work at \S+\n +Give officer@example.com/);
    await page.goto(/work at (\S+)/.exec(server.printed().stdout)![1]!);
    await provide(new Officer(page, server, hasMouse));
    expect(faults).toEqual([]);
  },
});
test.use({ viewport: LAPTOP, actionTimeout: 10_000 });

async function submitted(server: ServerProcess, firstname: string, idFile?: File) {
  const one = await newApplicant(server.url, 'account', { firstname, lastname: 'Okafor' });
  if (idFile) await succeeds(one.personal({ file: idFile }));
  const { reference, documents_url } = await succeeds(one.submit());
  const lender = apiClient(server.url, KEY);
  return {
    ...one,
    reference,
    link: apiClient(server.url, tokenIn(documents_url)),
    set: (answer: Fields) => succeeds(lender.post(`/lender/applications/${reference}/stage`, answer)),
    record: async () => (await succeeds(lender.get(`/lender/applications/${reference}`))).data,
  };
}

const rowsOf = (page: Page) => page.locator('tbody td:first-child > a');

test.describe('by keyboard alone', () => {
  test.use({ hasMouse: false });

  test('five applications are taken to five different ends, and each applicant’s page follows', async ({
    officer,
    page,
    server,
    browser,
  }) => {
    test.slow();
    const names = ['Ada', 'Bola', 'Chidi', 'Dayo', 'Efe'];
    const people = new Map<string, Awaited<ReturnType<typeof submitted>>>();
    for (const name of names) people.set(name, await submitted(server, name));

    let applicant: Applicant;
    async function open(name: string) {
      const { person, api } = people.get(name)!;
      await succeeds(api.post('/user/account/pin', { pin: PIN }));
      await applicant?.page.context().close();
      applicant = new Applicant(
        await browser.newPage({ baseURL: server.url, viewport: { width: 360, height: 740 } }),
        person,
      );
      await applicant.open('status');
      await applicant.answer({ email: person.email, pin: PIN }, 'Continue');
      await follows('Received');
      await officer.press('Applications', 'link');
      await officer.press(`${name} Okafor`, 'link');
    }
    async function follows(...words: string[]) {
      await applicant.page.evaluate(() => dispatchEvent(new Event('focus')));
      for (const some of words) await expect(applicant.page.getByRole('main')).toContainText(some);
    }

    await officer.isAccessible();
    await officer.signIn();
    await expect(rowsOf(page)).toHaveText(names.map((name) => `${name} Okafor`));
    await officer.isAccessible();

    await open('Ada');
    await expect(officer.card('Affordability')).toContainText('Yes, with ₦48.33 a month to spare');
    await officer.type('note', 'Phoned her employer.');
    await officer.press('Save the note');
    await expect(officer.card('Notes').getByRole('listitem')).toContainText(
      /Phoned her employer.*officer@example.com/,
    );
    await officer.isAccessible();
    for (const [action, stage] of [
      ['Approve', 'Approved'],
      ['Mark paid', 'Paid out'],
      ['Mark repaid', 'Repaid'],
    ] as const) {
      await officer.preview(action);
      if (action === 'Mark paid') await expect(officer.dialog).toContainText('First Bank, 0000014579');
      await officer.confirm(stage);
      await follows(stage);
    }
    await expect(applicant!.page.getByRole('main')).not.toContainText('Phoned');

    await open('Bola');
    await officer.preview('Make a final offer', { loan_amount: '500000', loan_tenor: '6 months' });
    await expect(officer.dialog).toContainText(
      /Monthly repayment₦105,833.33.*No, ₦25,833.33 a month too much/,
    );
    await officer.press('Change');
    await officer.isAccessible();
    await officer.type('loan_tenor', '12 months');
    await officer.press('Preview');
    await expect(officer.dialog).toContainText('Monthly repayment: ₦64,166.67');
    await officer.isAccessible();
    await officer.confirm('Final offer made');
    await follows('Final offer', '₦64,166.67');
    await applicant!.press('ACCEPT');
    await applicant!.press('Yes, accept');
    await follows('Approved');
    await page.reload();
    await expect(officer.card('Terms')).toContainText(/Applied for ₦623,000.*accepted on/);
    await officer.preview('Mark paid');
    await officer.confirm('Paid out');
    await follows('Paid out', '₦64,166.67');

    await open('Chidi');
    await officer.press('Ask for documents');
    for (const kind of ['Bank statement', 'Passport photograph', 'Utility bill', 'ID'])
      await officer.press(kind, 'checkbox');
    await officer.type('message', 'Your ID is blurred.');
    await officer.isAccessible();
    await officer.press('Preview');
    await officer.confirm('Documents needed');
    await follows('Your ID is blurred.');
    await applicant!.page.getByRole('link', { name: 'SEND DOCUMENTS' }).click();
    await applicant!.fill({ id: pdf('clearer.pdf', 'A clearer ID') });
    await applicant!.sees('Your ID received');
    await applicant!.page.goBack();
    await officer.press('Back to the list', 'link');
    await officer.press('Chidi Okafor', 'link');
    await officer.press('ID 2 of 2');
    await expect(page.locator('canvas')).toHaveText('A clearer ID');
    await officer.preview('Approve');
    await officer.confirm('Approved');
    await follows('Approved');

    await open('Dayo');
    await officer.preview('Decline', { message: '<b>We</b> could not confirm your employer.' });
    const told = await officer.dialog.locator('blockquote').allInnerTexts();
    await officer.confirm('Declined');
    await follows('Not approved', '<b>We</b> could not confirm your employer.');
    const { subject, text } = await server.mailTo(people.get('Dayo')!.person.email, /Not approved/);
    expect(told[0]).toBe(`${subject}\n\n${text.trim()}`);
    await expect.poll(() => server.printed().stdout).toContain(told[1]);

    await open('Efe');
    await officer.preview('Withdraw');
    await officer.confirm('Withdrawn');
    await follows('Withdrawn');

    await officer.press('Applications', 'link');
    await expect(page.getByText('Nothing is waiting for an answer.')).toBeVisible();
    await officer.type('stage', 'Every stage');
    await expect(page.locator('td[data-column=Stage]')).toContainText([
      'Repaid',
      'Paid out',
      'Approved',
      'Declined',
      'Withdrawn',
    ]);
    const { stdout } = await server.cli('audit', people.get('Ada')!.reference);
    expect(stdout.match(/officer@example.com +Set the stage to \w+/g)).toHaveLength(3);

    await officer.press('Sign out');
    await expect(page.getByRole('button', { name: 'Send me a link' })).toBeVisible();
    await page.goBack();
    await expect(page.getByRole('main')).not.toContainText('Okafor');
    expect(await page.evaluate(() => localStorage.length)).toBe(0);
  });
});

test.describe('beside a colleague', () => {
  test.use({ env: { LENDER_API_KEY: KEY } });

  test('an answer overwrites nothing that moved meanwhile, and is not sent twice after a lost reply', async ({
    officer,
    page,
    server,
  }) => {
    const ada = await submitted(server, 'Ada');
    await ada.set({ stage: 'offered', loan_amount: 600_000 });
    await officer.signIn();
    await page.goto(`${server.url}/desk#application=${ada.reference}`);
    await officer.preview('Replace the offer', { loan_amount: '400k', message: 'A long message' });
    await ada.set({ stage: 'offered', loan_amount: 500_000 });
    await officer.press('Confirm and send');
    await expect(page.getByRole('alert')).toContainText('nothing was changed or sent. Your message is kept.');
    await expect(page.getByText('Since you opened this, key 1 moved it to “Final offer made”')).toBeVisible();
    expect((await ada.record()).final_offer.terms.loan_amount).toBe(500_000);
    await officer.isAccessible();

    await officer.press('Replace the offer');
    await expect(page.locator('[name=message]')).toHaveValue('A long message');
    await officer.type('loan_amount', '700000');
    await officer.press('Preview');
    await expect(officer.dialog.getByRole('alert')).toContainText('no more than the ₦623,000');
    await officer.type('loan_amount', '400k');
    await officer.press('Preview');
    await page.route('**/stage', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await officer.press('Confirm and send');
    await expect(officer.dialog.getByRole('alert')).toContainText('It may have been sent');
    await officer.press('Confirm and send');
    await expect(page.getByText('nothing was sent twice')).toBeFocused();
    expect((await ada.record()).history).toHaveLength(4);

    await officer.preview('Decline');
    await succeeds(ada.api.post('/application/withdraw', { reference: ada.reference }));
    await officer.press('Confirm and send');
    await expect(page.getByText('the applicant moved it to “Withdrawn”')).toBeVisible();
  });

  test('a mistake is said once, at its box, where the keyboard then is', async ({
    officer,
    page,
    server,
  }) => {
    async function isRefused(button: string, box: string, words: string) {
      await officer.press(button);
      await expect(page.getByText(words)).toHaveCount(1);
      await expect(page.getByLabel(box, { exact: true })).toBeFocused();
    }
    await submitted(server, 'Ada');
    await officer.type('email', 'officer@example');
    await isRefused('Send me a link', 'Your work email', 'Invalid email address!');
    await officer.signIn();
    await officer.press('Ada Okafor', 'link');
    for (const _ of ['first', 'again'])
      await isRefused('Save the note', 'New note', 'Please fill out this field!');
    await officer.press('Make a final offer');
    await officer.type('loan_amount', '50');
    await isRefused('Preview', 'Amount in naira', 'Loans start at');
    await officer.press('Cancel');
    await officer.press('Ask for documents');
    for (const kind of ['Bank statement', 'Passport photograph', 'Utility bill'])
      await officer.press(kind, 'checkbox');
    await isRefused('Preview', 'Bank statement', 'Tick the documents');
    await officer.isAccessible();
  });

  test('the page says what is offered, what to pay and who did what, in the desk’s own words', async ({
    officer,
    page,
    server,
  }) => {
    const ada = await submitted(server, 'Ada');
    await submitted(server, 'Bola');
    await ada.set({ stage: 'offered', loan_amount: 400_000, loan_tenor: 10 });
    await officer.signIn();
    await officer.type('stage', 'With the applicant');
    await expect(page.locator('td[data-column=Loan]')).toHaveText(['₦400,000 over 10 months']);
    await officer.press('Ada Okafor', 'link');
    await expect(page.locator('.standing')).toContainText('₦400,000 over 10 months');
    await expect(officer.card('Affordability')).toContainText('This loan’s repayment₦58,000');
    await expect(officer.card('Personal information')).toContainText('Relationship to the applicant');

    const { id: offer_id } = (await ada.record()).final_offer;
    await succeeds(
      ada.api.post('/application/final-offer', { reference: ada.reference, offer_id, accept: true }),
    );
    // The sample lender takes no fee.
    await page.route(`**/applications/${ada.reference}`, async (route) => {
      const json = await (await route.fetch()).json();
      json.data.terms.amount_received = 390_000;
      await route.fulfill({ json });
    });
    await page.reload();
    await expect(page.getByRole('main')).toContainText('Pay ₦390,000 into First Bank, 0000014579');
    await officer.preview('Mark paid');
    await expect(officer.dialog).toContainText('Shared bank account');
    await officer.press('Cancel');

    await Promise.all([page.waitForResponse('**/documents/*'), officer.press('Work ID')]);
    await page.getByText('Who has read or changed this').click();
    await expect(officer.card('Audit trail')).toContainText(
      /Opened the file “Work ID”.*Set the stage to “Final offer made”/,
    );

    await page.setViewportSize({ width: 360, height: 740 });
    const topOf = async (card: string) => (await officer.card(card).boundingBox())!.y;
    expect(await topOf('Documents')).toBeLessThan(await topOf('Applicant'));
  });

  test('a typed note outlasts a lost reply, a reload and an ended sign-in, and is kept once', async ({
    officer,
    page,
    server,
    context,
  }) => {
    const ada = await submitted(server, 'Ada');
    await officer.signIn();
    await officer.press('Ada Okafor', 'link');
    await officer.type('note', 'Phoned HR.');
    await page.route('**/notes', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await officer.press('Save the note');
    await expect(page.getByRole('alert')).toContainText('Your note is still here');
    await page.reload();

    const token = await page.evaluate(() => localStorage.getItem('desk.token'));
    await expect(page.locator('[name=note]')).toHaveValue('Phoned HR.');
    await expect(page.locator('figure, .beside .notice').first()).toBeVisible();
    await succeeds(apiClient(server.url, token!).send('DELETE', '/lender/session'));
    await officer.press('Save the note');
    await expect(page.getByText('Your sign-in has ended.')).toBeVisible();
    await expect(page.getByRole('main')).not.toContainText('Okafor');

    // A mail scanner opens the link first, and then the officer does, in a new tab.
    const link = await officer.askForLink();
    const other = new Officer(await context.newPage(), server);
    for (const _ of ['scanner', 'officer']) {
      await other.page.goto(link);
      await expect(other.page).not.toHaveURL(/link=/);
    }
    await other.isAccessible();
    await other.press('Sign in');
    for (const tab of [page, other.page]) await expect(tab.locator('[name=note]')).toHaveValue('Phoned HR.');
    await other.press('Save the note');
    await expect(other.page.locator('[name=note]')).toHaveValue('');
    expect((await ada.record()).notes).toMatchObject([{ text: 'Phoned HR.' }]);

    await other.page.goto(link);
    await other.press('Sign in');
    await expect(other.page.getByRole('alert')).toContainText('This link has been used');
  });
});

test('pictures and locked PDFs are drawn beside the answers, and no upload runs', async ({
  officer,
  page,
  server,
}) => {
  const picture = Buffer.concat([
    readFileSync('docs/images/wizard.png'),
    Buffer.from('<script>alert(1)</script>'),
  ]);
  const ada = await submitted(server, '<i>Ada</i>', new File([picture], '<img src=x onerror=alert(1)>.html'));
  const add = (file: File, kind: string) =>
    succeeds(ada.link.upload('/application/documents', { kind, file }));
  const { id, removal_key } = await add(new File([PDFS.locked], 'statement.pdf'), 'bank_statement');
  await succeeds(ada.link.put(`/application/documents/${id}`, { removal_key, password: PASSWORD }));
  await add(new File([PDFS.lockedTheOldWay], 'bill.pdf'), 'utility_bill');
  await add(
    new File([picture.subarray(0, 8), '<script>alert(1)</script>'], 'page.png'),
    'passport_photograph',
  );
  const alerts: string[] = [];
  page.on('dialog', (dialog) => void alerts.push(dialog.message()));
  const drawn = () =>
    page.locator('figure[aria-busy=false] canvas').evaluate((canvas: HTMLCanvasElement) => {
      const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
      return {
        isWide: canvas.width > canvas.height,
        hasInk: data.some((value, at) => at % 4 === 0 && value < 99 && data[at + 3]! > 0),
      };
    });

  await officer.signIn();
  await officer.press('<i>Ada</i> Okafor', 'link');
  await officer.press('ID');
  expect(await drawn()).toEqual({ isWide: true, hasInk: true });
  await officer.press('Turn');
  expect(await drawn()).toEqual({ isWide: false, hasInk: true });
  const [download] = await Promise.all([page.waitForEvent('download'), officer.press('Download')]);
  expect(download.suggestedFilename()).toMatch(new RegExp(`^${ada.reference}-id-\\w{8}\\.png$`));
  expect(readFileSync(await download.path()).equals(picture)).toBe(true);

  await officer.press('Bank statement');
  await expect(page.locator('canvas')).toHaveText('A sample statement');
  expect((await drawn()).hasInk).toBe(true);
  await expect(officer.card('Documents')).toContainText(`Its password is ${PASSWORD}`);
  await officer.press('Enlarge');
  await officer.isAccessible();
  await officer.press('Shrink');
  await officer.press('Utility bill (unreadable)');
  await expect(officer.card('Documents')).toContainText('has not given its password');
  await officer.press('Passport photograph (unreadable)');
  await expect(officer.card('Documents')).toContainText('This file is damaged');
  await page.evaluate(() => (window.createImageBitmap = () => Promise.reject(new Error('Too large'))));
  await officer.press('ID');
  await expect(officer.card('Documents')).toContainText('cannot be shown here');
  await expect(page.locator('iframe, object, embed, img, i')).toHaveCount(0);
  expect(alerts).toEqual([]);

  await page.getByText('Who has read or changed this').click();
  await page.setViewportSize({ width: 320, height: 640 });
  await officer.isAccessible();
});

test('the lists are searched, filtered and paged by their address, and a flag leads to the other record', async ({
  officer,
  page,
  server,
}) => {
  const [ada, bola] = [await submitted(server, 'Ada'), await submitted(server, 'Bọ́lá')];
  await server.cli('applications', 'set', bola.reference, 'declined');
  await newApplicant(server.url, 'personal', { firstname: 'Chidi' });
  const request = investmentRequest({ firstname: 'Twice' });
  for (let made = 0; made < 51; made++)
    await succeeds(visitorAt(server.url).invest(made < 2 ? request : investmentRequest()));

  await officer.signIn();
  await expect(rowsOf(page)).toHaveText(['Ada Okafor']);
  await officer.type('q', 'bola');
  await officer.press('Search');
  await officer.type('flag', 'Shared phone');
  await expect(page).toHaveURL(/#q=bola&stage=all&flag=shared_phone$/);
  await page.reload();
  await expect(page.locator('[name=q]')).toHaveValue('bola');
  await expect(rowsOf(page)).toHaveText(['Bọ́lá Okafor']);
  await rowsOf(page).click();
  await expect(officer.card('History')).toContainText(/Declined.*by command/);
  await officer.card('Flags').getByRole('link', { name: ada.reference }).first().click();
  await expect(page.getByRole('heading', { name: 'Ada Okafor' })).toBeFocused();
  await officer.press('Back to the list', 'link');
  await expect(rowsOf(page)).toHaveText(['Bọ́lá Okafor']);

  await officer.press('Unfinished', 'link');
  await expect(page.locator('tbody tr')).toHaveText([/Chidi.*08035550142.*Employment Details/]);
  await officer.isAccessible();
  await officer.press('Investments', 'link');
  await expect(rowsOf(page)).toHaveCount(50);
  await officer.press('Next page', 'link');
  await expect(page.getByText('1 shown on this later page.')).toBeFocused();
  await officer.type('flag', 'Possible duplicate');
  await expect(rowsOf(page)).toHaveText([/Twice/, /Twice/]);
  await page.setViewportSize({ width: 320, height: 640 });
  await officer.isAccessible();
  await rowsOf(page).first().click();
  await expect(officer.card('Investor')).toContainText(String(request.bvn));
  await page.getByText('Who has read or changed this').click();
  await expect(officer.card('Audit trail')).toContainText('Read it');
  await officer.isAccessible();

  await page.goto(`${server.url}/desk#after=${Date.now()}_LN-NONE`);
  await expect(page.getByText('Nothing is left on this later page.')).toBeFocused();
  await page.goto(`${server.url}/desk#application=LN-NONE`);
  await expect(page.getByRole('alert')).toContainText('Nothing has that reference.');
});

base('no page or script of the site holds or names any of the desk', () => {
  const site = process.env.SITE_DIR!;
  const files = readdirSync(site, { recursive: true, encoding: 'utf8' }).filter((file) =>
    /\.(html|js|css|xml)$/.test(file),
  );
  const telling = files.filter((file) =>
    /\/lender\/|assets\/desk-|\.sheets\b/.test(readFileSync(join(site, file), 'utf8')),
  );
  expect(telling.map((file) => file.replace(/desk-[\w-]+/, 'desk')).sort()).toEqual([
    'assets/desk.css',
    'assets/desk.js',
    'desk/index.html',
  ]);
});
