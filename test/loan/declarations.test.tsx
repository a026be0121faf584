// @vitest-environment jsdom
import '../support/dom.ts';
import { cleanup, render } from '@testing-library/react';
import { afterEach, beforeAll, expect, test } from 'vitest';
import { askedIn, type Fields } from '../../domain/form.ts';
import { detailsFields, investorFields } from '../../domain/investment/forms.ts';
import { FORM_STEPS } from '../../domain/loan/progress.ts';
import { startFields } from '../../domain/loan/start.ts';
import { LiveScreen, router } from '../../tools/explorer/screen/LiveScreen.tsx';
import { flowNamed } from '../../tools/explorer/replay.ts';
import { begin } from '../../flow/moves.ts';
import { memoryStore } from '../../src/storage.ts';
import { TypedAnswers } from '../../src/wizard/typed-answers.ts';
import { BANK_ACCOUNTS, EMPLOYMENT, OFFER, PERSONAL } from '../support/applicant.ts';
import { openAddress, openStep, SESSION } from './open-wizard.tsx';

beforeAll(() => router.load());
afterEach(cleanup);

const screenOf = (id: string) => `src/loan/screens/${id[0]!.toUpperCase()}${id.slice(1)}.tsx`;

const FORMS: [file: string, flow: string, state: string, fields: Fields][] = [
  ['src/loan/screens/StartForm.tsx', 'loan', 'start', startFields],
  ...FORM_STEPS.map(({ id, fields }) => [screenOf(id), 'loan', id, fields]),
  ['src/investment/Details.tsx', 'investment', 'details', detailsFields],
  ['src/investment/Account.tsx', 'investment', 'account', investorFields],
];

test.each(FORMS)('%s has a control for each field that is declared', async (file, id, value, fields) => {
  const flow = flowNamed(id);
  const snapshot = flow.machine.resolveState({ value, context: begin(flow).context });
  render(
    <LiveScreen
      flow={id}
      take={0}
      typed={new TypedAnswers(memoryStore())}
      snapshot={snapshot}
      send={() => {}}
    />,
  );
  const missing = Object.entries(askedIn(fields))
    .filter(([name, { controlName = name }]) => !document.querySelector(`[data-field="${controlName}"]`))
    .map(([name]) => `Add <Field {...field('${name}')} /> to ${file}`);
  expect(missing).toEqual([]);
});

test('a draft from before a field was added opens at that box, empty, and loses nothing else', async () => {
  const { employer_city: _, ...employment } = EMPLOYMENT;
  const application = {
    loanId: 'loan-1',
    isBehind: false,
    documents: { id: 'id.pdf', work_id: 'work.pdf' },
    personal: PERSONAL,
    employment,
    accepted: OFFER,
    account: BANK_ACCOUNTS,
  };
  sessionStorage.setItem('loan.draft', JSON.stringify({ version: 2, session: SESSION, application }));
  const app = await openAddress('/loan-application/form-preview', {
    '/application/details/loan/offer': { ...OFFER, accepted: OFFER },
  });
  expect(app.address()).toBe('/loan-application/employment-details');

  await app.press('CONTINUE');
  const refused = [...document.querySelectorAll<HTMLElement>('[data-invalid]')].map(
    ({ dataset }) => dataset.field,
  );
  expect(refused).toEqual(['employer_city']);

  await app.fill({ employer_city: EMPLOYMENT.employer_city });
  await app.press('CONTINUE');
  expect(app.stored().application).toMatchObject({
    employment: EMPLOYMENT,
    accepted: OFFER,
    account: BANK_ACCOUNTS,
  });
});

test('the education level is asked once and sent twice, whatever an older draft had typed for it', async () => {
  const forms = { employment: { education_level: 'OND' } };
  sessionStorage.setItem('loan.typed', JSON.stringify({ version: 2, forms }));
  const app = await openStep('employment-details');
  expect(app.text()).not.toMatch(/education/i);
  await app.complete('employment-details');
  const sent = await app.sent('/application/details/employment')[0]!.formData();
  expect(sent.get('education_level')).toBe(PERSONAL.education_level);
});
