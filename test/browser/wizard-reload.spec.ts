import { EMPLOYMENT } from './applicant.ts';
import { expect, test } from './wizard-fixtures.ts';
import { denyStorage } from './site-support.ts';

test('half-typed answers survive a reload, and a file that was not sent is asked for by name', async ({
  applicant,
  arriveAt,
}) => {
  await arriveAt('employment');
  await applicant.fill({
    employment_start_date_month: 'Fe',
    net_monthly_income: '3,0o',
    file: EMPLOYMENT.file,
  });
  await applicant.sees('work-id.pdf');
  await applicant.control('employer_name').pressSequentially('Exam');
  await applicant.reload();
  await applicant.holds({
    employer_name: 'Exam',
    employment_start_date_month: 'Fe',
    net_monthly_income: '3,0o',
  });
  await applicant.sees('Please choose work-id.pdf again');
});

test('a truncated draft costs only a sign-in: the typed answers are kept', async ({ applicant, page }) => {
  await applicant.open('start-application');
  await applicant.fill({ firstname: 'Ada' });
  await page.addInitScript(() => sessionStorage.setItem('loan.draft', '{"version":1,"sess'));
  await applicant.reload();
  await applicant.isAt('start.form');
  await applicant.holds({ firstname: 'Ada' });
});

test('a draft of an unknown version keeps its sign-in, and the server sends the answers again', async ({
  applicant,
  page,
  arriveAt,
}) => {
  await arriveAt('preview');
  await page.addInitScript(() => {
    const draft = JSON.parse(sessionStorage.getItem('loan.draft')!);
    sessionStorage.setItem('loan.draft', JSON.stringify({ ...draft, version: 99, application: 'unknown' }));
  });
  await applicant.reload();
  await applicant.isAt('preview');
  await applicant.seesRows('Employer name Example Foods');
});

test('the wizard completes when storage is denied', async ({ applicant, page }) => {
  await page.addInitScript(denyStorage);
  await applicant.reach('submitted');
  await expect(page.getByRole('dialog')).toContainText('Your reference is');
});

test('it saves a step when storage is full', async ({ applicant, page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await applicant.reach('employment');
});

test('when the wizard’s code is gone after a deployment, one reload brings it back with the answers', async ({
  applicant,
  page,
}) => {
  await applicant.open('start-application');
  await applicant.fill({ firstname: 'Ada' });
  let loads = 0;
  page.on('load', () => loads++);
  await page.route('**/assets/flow-*.js', (route) =>
    loads < 2 ? route.fulfill({ status: 404 }) : route.continue(),
  );
  await applicant.reload();
  await applicant.holds({ firstname: 'Ada' });
  expect(loads).toBe(2);
});

test('a tab that lacks a step which the server wants reloads once, and then stops asking', async ({
  applicant,
  page,
  arriveAt,
}) => {
  await arriveAt('employment');
  let [loads, asks] = [0, 0];
  page.on('load', () => loads++);
  await page.route('**/loan/offer', (route) => {
    asks++;
    return route.fulfill({
      status: 409,
      json: { status: 'error', error_code: 'out_of_order', message: 'Please save your guarantor first.' },
    });
  });
  await applicant.answer(EMPLOYMENT);
  await expect.poll(() => asks).toBe(2);
  await applicant.seesHeading('We have updated this form');
  await page.waitForTimeout(1000);
  expect({ loads, asks }).toEqual({ loads: 1, asks: 2 });

  await page.unroute('**/loan/offer');
  await applicant.press('RELOAD');
  await applicant.isAt('offer.shown');
});
