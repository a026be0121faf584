import { expect, test } from 'vitest';
import { date } from '../../domain/rules.ts';
import { dateIn } from '../../src/wizard/form/DateField.tsx';
import { read } from '../domain/support.ts';

const inDayBox = (pasted: string) => dateIn((part) => (part === 'day' ? pasted : ''));

test.each([
  ['27031990', '1990-03-27'],
  [' 20101990 ', '1990-10-20'],
  ['19900327', '1990-03-27'],
  ['20101005', '2010-10-05'],
  ['2703199', '--2703199'],
])('"%s" in the Day box is %s', (pasted, boxes) => expect(inDayBox(pasted)).toBe(boxes));

// prettier-ignore
test.each([
  'March 27, 1990', 'Mar 27th 1990', '27th of March, 1990', '27Mar1990', '27\u00a0March\u00a01990', '27–03–1990', '27,03,1990',
  'Tuesday, 27 March 1990', '1990-03-27T00:00:00Z', '27/03/1990 00:00', 'DOB: 27/03/1990.', '*27/03/1990*', '２７/０３/１９９０',
])('%j is understood', (pasted) => expect(read(date, inDayBox(pasted))).toBe('1990-03-27'));

test.each([
  ['27/03/90', 'Enter the year with four digits, like 1990'],
  ['27-Mar-90', 'Enter the year with four digits, like 1990'],
  ['3/27/1990', 'That date does not exist. Check the day and the month'],
  ['32959', 'Enter the day, the month and the year'],
])('%s is told "%s"', (pasted, error) => expect(read(date, inDayBox(pasted))).toEqual({ error }));
