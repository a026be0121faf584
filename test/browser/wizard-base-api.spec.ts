import { LOAN_ID, startBaseApi } from '../support/base-api.ts';
import { ACCOUNT, EMPLOYMENT, PERSONAL } from './applicant.ts';
import { expect, test as base } from './fixtures.ts';

const test = base.extend<{ api: Awaited<ReturnType<typeof startBaseApi>> }>({
  api: async ({ playwright: _playwright }, provide) => {
    const api = await startBaseApi(process.env.SITE_DIR!);
    await provide(api);
    api.close();
  },
  baseURL: ({ api }, provide) => provide(api.url),
});

test('the wizard completes against a server that has only the base calls', async ({ applicant, api }) => {
  await applicant.reach('employment');
  // This server wants the file with every save, and takes no corrections.
  await applicant.press('BACK');
  await applicant.press('BACK');
  await applicant.isAt('startDetails.readOnly');
  await applicant.press('CONTINUE');
  await applicant.isAt('personal');
  await applicant.press('CONTINUE');
  await applicant.isAt('employment');
  await applicant.answer(EMPLOYMENT);

  await applicant.seesHeading('₦600,000 over 12 months');
  await applicant.fill({ loan_tenor: '6' });
  await applicant.reads('Total repayable₦708,000');
  await applicant.press('CONTINUE');
  await applicant.answer(ACCOUNT);
  await applicant.press('SUBMIT');
  await expect(applicant.button('Go to Okra')).toBeVisible();

  await expect(applicant.toasts.getByRole('alert')).toHaveCount(0);
  expect(api.received['/application/details/personal']).toMatchObject({
    marital_status: 'divorced',
    type: '1',
  });
  expect(api.received['/application/details/loan/offer/accept']).toEqual({
    loan_id: LOAN_ID,
    loan_amount: 600_000,
    loan_tenor: 6,
    monthly_repayment: 118_000,
    writer: expect.any(String),
    attempt: expect.any(Number),
    authorization: 'Bearer base-token',
  });
});

test('there, a long returncustomer admits a visitor and is unchanged in address and payload', async ({
  applicant,
  page,
  api,
}) => {
  await applicant.open(`personal-information?returncustomer=${LOAN_ID}`);
  await applicant.answer(PERSONAL);
  await expect(page).toHaveURL(new RegExp(`employment-details\\?returncustomer=${LOAN_ID}$`));
  expect(api.received['/application/details/personal']!.loan_id).toBe(LOAN_ID);
  expect(applicant.calls).not.toContain('GET /application/start');

  await applicant.reload();
  await applicant.press('BACK');
  await applicant.isAt('personal');
  await applicant.press('CONTINUE');
  await applicant.seesBeside('file', /Please upload your ID/);
});
