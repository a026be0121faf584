import * as v from 'valibot';
import { expect, test } from 'vitest';
import { mistypedEmail, ownNumber, tooYoungToWork } from '../../domain/doubts.ts';
import { amount, email, phone } from '../../domain/rules.ts';

const faultOf = (rule: v.GenericSchema, text: string) => v.safeParse(rule, text).issues?.[0].message;

test.each(
  Object.entries({
    'gmail.com': 'gmail.con gmial.com gmai.com gamil.con gmaill.com gnail.com gmail.co gmail.com.ng',
    'yahoo.com': 'yaho.com yahoo.cm yahoo.comm',
    'example.com.ng': 'example.con.ng',
  }),
)('%s is suggested for %s', (host, slips) => {
  for (const slip of slips.split(' ')) expect(mistypedEmail(`ada@${slip}`, {})?.meant).toBe(`ada@${host}`);
});

test.each(['gmail.com', 'ymail.com', 'mail.com', 'yahoo.co.uk', 'lagosstate.gov.ng', 'example.co', 'con.ng'])(
  '%s raises no doubt',
  (host) => expect(mistypedEmail(`ada@${host}`, {})).toBeUndefined(),
);

test('one’s own number, and a job begun as a child, are asked about', () => {
  const ada = { telephone: '08035550142', dob: '1991-05-01' };
  expect(['08035550142', '08035550143'].map((one) => Boolean(ownNumber(one, ada)))).toEqual([true, false]);
  const starts = ['1975-01-01', '2005-04-30', '2005-05-01'];
  expect(starts.map((one) => Boolean(tooYoungToWork(one, ada)))).toEqual([true, true, false]);
});

test.each([
  "Musa.Sa'ad@example.com",
  'musa.sa’ad@example.com',
  '‘musa.saʼad@example.com’',
  'musa.sa`ad@example.com',
])('%s is an email', (typed) => expect(v.parse(email, typed)).toBe("musa.sa'ad@example.com"));

test('a foreign number is told from a short one', () => {
  for (const typed of ['+44 7700 900123', '001 202 555 0142'])
    expect(faultOf(phone, typed)).toMatch(/Nigerian/);
  for (const typed of ['+234 803 555', '0803']) expect(faultOf(phone, typed)).toMatch(/11-digit/);
});

test('a comma for the point is a question, however the rest is grouped', () => {
  for (const typed of ['250000,50', '250,000,50'])
    expect(faultOf(amount, typed)).toBe('Did you mean 25,000,050 or 250,000.50? Type it that way');
  expect(v.parse(amount, '250,000,')).toBe(250_000);
});
