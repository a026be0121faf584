// @vitest-environment jsdom
import { cleanup, fireEvent, render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { useState } from 'react';
import { afterEach, expect, test } from 'vitest';
import { AmountInput } from '../../src/ui/AmountInput.tsx';

afterEach(cleanup);

/** Opens a box on text in which `|` marks the caret, and reads it back the same way. */
function openBox(marked: string) {
  function Box() {
    const [value, setValue] = useState(marked.replace('|', ''));
    return <AmountInput value={value} onChange={setValue} />;
  }
  render(<Box />);
  const input = screen.getByRole<HTMLInputElement>('textbox');
  input.focus();
  input.setSelectionRange(marked.indexOf('|'), marked.indexOf('|'));
  const read = () =>
    `${input.value.slice(0, input.selectionStart!)}|${input.value.slice(input.selectionStart!)}`;
  return { input, read };
}

test.each([
  ['|', '1250000', '1,250,000|'],
  ['|', '250,000', '250,000|'],
  ['|', '250000,50', '250,000,50|'],
  ['|', '250000,500', '250,000,500|'],
  ['|', '2,50,000', '250,000|'],
  ['250,000,50|', '{Backspace}{Backspace}{Backspace}.5', '250,000.5|'],
  ['|', '1234.5', '1,234.5|'],
  ['|', '250.000', '250.000|'],
  ['|', '250k', '250k|'],
  ['1,2|50,000', '9', '12,9|50,000'],
  ['|250,000', '1', '1|,250,000'],
  ['250,000|', '{Backspace}', '25,000|'],
  ['1,250,|000', '{Backspace}', '125|,000'],
  ['1,250|,000', '{Delete}', '125,0|00'],
  ['1|,000,000', '{Backspace}2', '2|,000,000'],
  ['250,|50', '{Backspace}', '25,0|50'],
])('on %s, typing %s gives %s', async (before, keys, after) => {
  const { read } = openBox(before);
  await userEvent.keyboard(keys);
  expect(read()).toBe(after);
});

test.each([
  ['|', '₦250,000.00', '250,000|'],
  ['|', 'N250,000', '250,000|'],
  ['|', '250 000', '250,000|'],
  ['|', '250k', '250,000|'],
  ['|', '250.000', '250.000|'],
  ['|', '250,50', '250,50|'],
  ['|', 'about 250', 'about 250|'],
  ['|', 'N123456789012345678901', 'N123456789012345678901|'],
  ['1,2|50', '99', '129,9|50'],
])('on %s, pasting %s gives %s', async (before, pasted, after) => {
  const { read } = openBox(before);
  await userEvent.paste(pasted);
  expect(read()).toBe(after);
});

test('an ambiguous amount pasted from an Android keyboard, which types it, is not regrouped', () => {
  const { input } = openBox('|');
  fireEvent.input(input, { target: { value: '250,50' }, inputType: 'insertText', data: '250,50' });
  expect(input.value).toBe('250,50');
});
