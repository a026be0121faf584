// @vitest-environment jsdom
import { fireEvent, screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { expect, test } from 'vitest';
import { openSite } from './open-site.tsx';

const slider = (name: string) => screen.getByRole<HTMLInputElement>('slider', { name });
const box = (name: string) => screen.getByRole<HTMLInputElement>('textbox', { name });
const result = () => screen.getByText('Estimated monthly repayment').closest('div')!.parentElement!;
const figure = (label: string) => within(result()).getByText(label).nextElementSibling!.textContent;
const applyAddress = () => within(result()).getByRole('link', { name: 'APPLY NOW' }).getAttribute('href');

async function paste(name: string, text: string) {
  await userEvent.clear(box(name));
  await userEvent.paste(text);
}

test.each([
  ['/', '6', ['₦105,833.33', '₦135,000', '₦635,000', 'about 87.46%']],
  ['/loans', '12', ['₦64,166.67', '₦270,000', '₦770,000', 'about 88.33%']],
])(
  'the calculator on %s covers what the page says is lent, with the whole cost',
  async (path, months, figures) => {
    await openSite(path);
    expect(slider('Amount')).toMatchObject({ min: '200000', max: '5000000', value: '500000' });
    expect(slider('Duration')).toMatchObject({ min: '2', max: '18', value: months });
    expect(document.body.textContent).toContain('Borrow₦200,000 to ₦5,000,000');
    expect(['Estimated monthly repayment', 'Total interest', 'Total repayable', 'APR'].map(figure)).toEqual(
      figures,
    );
  },
);

test('sliders and boxes follow each other, and APPLY NOW carries the choice', async () => {
  await openSite('/');
  await paste('Amount', '1.2m');
  fireEvent.change(slider('Duration'), { target: { value: '3' } });
  expect([slider('Amount').value, box('Duration').value]).toEqual(['1200000', '3']);
  expect(figure('Estimated monthly repayment')).toBe('₦454,000');
  expect(applyAddress()).toBe('/loan-application/start-application?amount=1200000&months=3');
});

test.each([
  ['Amount', '9m', '5000000', 'Showing ₦5,000,000, the most that we offer'],
  ['Amount', '7', '200000', 'Showing ₦200,000, the least that we offer'],
  ['Amount', '333,333', '333500', 'Showing ₦333,500, the nearest step'],
  ['Amount', '250.000', '500000', 'Did you mean 250,000 or 250? Type it that way'],
  ['Amount', 'plenty', '500000', 'Enter an amount in figures, like 250,000'],
  ['Duration', '0', '2', 'Showing 2 months, the least that we offer'],
  ['Duration', '1.2', '6', 'Enter a whole number of months'],
])('%s given %s uses %s and says why', async (name, text, used, note) => {
  await openSite('/');
  await paste(name, text);
  expect(slider(name).value).toBe(used);
  expect(screen.getByRole('textbox', { name, description: note })).toBe(box(name));
});

test.each([
  ['300,000', '20,000', '12', 'You could borrow up to ₦623,000 over 12 months.', 'amount=623000&months=12'],
  ['9m', '', '18', 'You could borrow up to ₦5,000,000 over 18 months.', 'amount=5000000&months=18'],
  ['90k', 'nil', '3', 'up to ₦206,500 over 10 months.That is the shortest', 'amount=206500&months=10'],
  ['50,000', '', '12', 'You would qualify with net pay of ₦60,334 a month.', undefined],
  ['300.000', '', '12', 'Did you mean 300,000 or 300?', undefined],
])('pay of %s, less %s, over %s months', async (pay, owed, months, verdict, query) => {
  await openSite('/loans');
  await paste('Net monthly pay', pay);
  if (owed) await paste('Other monthly repayments', owed);
  await paste('Repay over', months);
  const section = screen.getByRole('heading', { name: 'How much can I borrow?' }).closest('section')!;
  expect(section.textContent).toContain(verdict);
  expect(within(section).queryByRole('link')?.getAttribute('href')?.split('?')[1]).toBe(query);
});
