import { describe, expect, test } from 'vitest';
import * as field from '../../domain/rules.ts';
import { read, reads, refuses } from './support.ts';

// prettier-ignore
describe('a phone number', () => {
  reads(field.phone, '08035550142', [
    '+234 803 555 0142', '0803-555-0142', '2348035550142', '002348035550142', '+234 (0) 803 555 0142',
    '(+234) 0803.555.0142', '803 555 0142', '\u202a+234\u00a0803\u2011555\u20110142\u202c', '0803–555–0142\n',
    'tel:+2348035550142', 'Mobile: 0803 555 0142', '*0803 555 0142*.', "'08035550142", '０８０３５５５０１４２',
    '٠٨٠٣٥٥٥٠١٤٢', '۰۸۰۳۵۵۵۰۱۴۲',
  ]);
  refuses(field.phone, 'Enter an 11-digit phone number, like 0803 555 0142', [
    '0803555014', '080355501422', '+234 0803 555 014',  'O8035550142', '8.03555E+09',
    '08035550142 / 08035550143', '+234 803 555', '0803',
  ]);
  refuses(field.phone, /Nigerian/, ['+44 7700 900123', '001 202 555 0142']);
});

// prettier-ignore
describe('a BVN, an account number, a code and a PIN', () => {
  reads(field.bvn, '22255501420', ['222 5550 1420', '222-5550-1420.', 'BVN: 22255501420', '```22255501420```']);
  reads(field.accountNumber, '0000014579', ['000 001 4579', '\u200e0000014579\t', 'Acct. No: 0000014579']);
  reads(field.accountNumber, '8035550142', ['803 555 0142']);
  reads(field.emailedCode, '012345', ['012 345', '012-345']);
  reads(field.pin, '0042', ['0042', '0042 ']);
  refuses(field.bvn, 'A BVN has 11 digits', ['2225550142', '222555014200', '2.22555E+10', '+2348035550142']);
  refuses(field.bvn, 'This must be text', [22255501420, true]);
  refuses(field.accountNumber, 'An account number has 10 digits', ['14579', '0000014579 First Bank']);
  refuses(field.pin, 'A PIN has 4 to 6 digits', ['123', '1234567', 'abcd']);
  refuses(field.pin, 'You need to write something!', ['', ' ']);
});

// prettier-ignore
describe('an email address', () => {
  reads(field.email, 'ada@example.com', [
    ' Ada@Example.COM ', 'ada @example. com', 'mailto:ada@example.com', 'Ada Obi <ada@example.com>',
    'E-mail: ada@example.com', 'ada@example.com.', 'ada@example.com;', "'ada@example.com'", '(ada@example.com)',
    '*ada@example.com*', '\u200bada@example.com\u00a0', 'ada＠example．com', 'Ada <ada@example.com>,',
  ]);
  reads(field.email, '_a.b+loan%1@mail.example.com.ng', ['_a.b+loan%1@mail.example.com.ng']);
  reads(field.email, "musa.sa'ad@example.com", [
    "Musa.Sa'ad@example.com", 'musa.sa’ad@example.com', '‘musa.saʼad@example.com’', 'musa.sa`ad@example.com',
  ]);
  refuses(field.email, 'Invalid email address!', [
    'ada', 'ada@example', 'ada@example,com', 'ada@.example.com', 'ada obi@example.com',
    'ada@example.com, obi@example.com', 'ada@example.com\r\nBcc: obi@example.com',
    'Ada <ada@example.com>, Obi <obi@example.com>',
  ]);
  refuses(field.email, 'An email address cannot start with a dot, or have one just before the @', ['ada.@example.com']);
  refuses(field.email, 'An email address cannot have two dots in a row', ['a..b@example.com', 'ada@example..com']);
  refuses(field.email, 'Use 100 characters or fewer', [`${'a'.repeat(89)}@example.com`]);
});

describe('names and other text', () => {
  test.each(['Ọlọ́run', 'Sa’adu', "Sa'adu", 'Eze-Bello', 'Ɗanjuma', 'Ṅkem Jr.'])('%s is intact', (name) => {
    expect(read(field.personName, name)).toBe(name);
  });

  test.each(['=SUM(A1)', '<b>x</b>', '"A & B", Ltd', '11 Plc'])('the employer %s stays as typed', (name) => {
    expect(read(field.text(), name)).toBe(name);
  });

  test.each(['662E41', '723421968459640832', '007', ' a+b '])('the code %j is never changed', (code) => {
    expect(read(field.opaque, code)).toBe(code);
  });

  reads(field.personName, 'Ọlọ́run', ['O\u0323lo\u0301\u0323run']);
  reads(field.personName, 'Ada Obi', [' Ada  Obi ', '\u2068Ada\u2069\u00a0Obi', 'Ada Obi\ufffc']);
  reads(field.text(), '1 Marina, Lagos', ['1 Marina,\r\nLagos\n']);
  refuses(field.personName, 'Please fill out this field!', ['', ' \u200b', '\u3164', null, undefined]);
  refuses(field.personName, 'Enter a name, using letters', ['123', '-']);
  refuses(field.text(), 'Remove the hidden control character, or type this again', ['A\0da', 'Ada\ud83d']);

  test('text has a limit, which spare spaces do not count towards', () => {
    expect(read(field.text(), ` ${'a'.repeat(200)} `)).toHaveLength(200);
    for (const length of [201, 1_000_000]) {
      expect(read(field.text(), 'a'.repeat(length))).toEqual({ error: 'Use 200 characters or fewer' });
    }
  });
});

// prettier-ignore
describe('an amount', () => {
  reads(field.amount, 250_000, [
    '₦250,000.00', 'N250,000', '250 000', '250k', 250_000, '250000', 'NGN 250,000', '#250,000', '=N=250,000',
    '250,000 naira', '250, 000', '250,000.', '*₦250,000*', '250\u202f000', '250 K', '0.25m', '250 thousand',
    '٢٥٠٠٠٠', 'N250,000.00k', 'N250,000:00', '250,000,', '250,000 naira only', 'N250,000/=', '250000N',
    'Net pay: ₦250,000',
  ]);
  reads(field.amount, 1_250_000, ['1.25M', '1. 25 million', '1,250k', '1.250.000', '1.25 mil']);
  reads(field.amount, 250_000.5, ['250,000.5', '₦250,000.50k', '250000.50K', '250.000,50', '250\u00a0000,5']);
  reads(field.amount, 250_500, ['250.5k', '250.50k']);
  reads(field.amount, 250.13, [250.126]);
  reads(field.amount, 0, ['0', 0, '₦0.00', 'NIL', 'None', 'zero']);
  refuses(field.amount, 'Did you mean 250,000 or 250? Type it that way', ['250.000', '₦250.000']);
  refuses(field.amount, 'Did you mean 25,050 or 250.50? Type it that way', ['250,50']);
  refuses(field.amount, 'Did you mean 25,000,050 or 250,000.50? Type it that way', ['250000,50', '250,000,50']);
  refuses(field.amount, 'Enter an amount in figures, like 250,000', [
    '-5', -5, '1e6', '25,0000', '200-250k', 'two hundred', '₦', 'k', Infinity, '1.25000050E+06',
  ]);
  refuses(field.amount, 'Enter the amount in naira', ['$2,000', '2,000 USD', '2,000 dollars']);
  refuses(field.amount, 'That amount is too large', ['9'.repeat(30), 1e15]);
  refuses(field.amount, 'Please fill out this field!', ['', null]);
  reads(field.requestedAmount, 8_000_000, ['8m']);
  refuses(field.requestedAmount, 'Loans start at ₦200,000', ['199,500', 0]);
  refuses(field.requestedAmount, 'Enter an amount in steps of ₦500', ['200,250', '200,000.01']);
});

describe('a whole number', () => {
  reads(field.tenor, 12, [12, '12', ' 012 ', '12 months', '12months', '١٢']);
  reads(field.wholeNumber(1, 31, 'Out of range'), 25, ['25th', '25TH']);
  refuses(field.tenor, 'Enter a whole number', ['1.5', 1.5, '1,2', '1/2', '1 2', '1–2', '-3', '14 days']);
  refuses(field.tenor, 'Maximum duration is 18 months', [19, '90']);
  refuses(field.tenor, 'Minimum duration is 2 months', [0, '1']);
});

describe('a choice', () => {
  reads(field.choice(['Male', 'Female']), 'Female', ['Female', ' female ']);
  refuses(field.choice(['Male', 'Female']), 'Choose one of: Male, Female', ['F']);
});
