import { expect, test } from 'vitest';
import { bankName, BUILT_IN_BANKS, withOwnBanks } from '../../domain/banks.ts';
import { bankCode, text } from '../../domain/rules.ts';
import { STATES } from '../../domain/options.ts';
import { EMPLOYERS } from '../../domain/suggestions/employers.ts';
import { LOCAL_GOVERNMENTS } from '../../domain/suggestions/local-governments.ts';
import { read, sum } from './support.ts';

// prettier-ignore
const AREAS_PER_STATE = {
  Abia: 17, 'ABUJA FCT': 6, Adamawa: 21, 'Akwa Ibom': 31, Anambra: 21, Bauchi: 20, Bayelsa: 8, Benue: 23,
  Borno: 27, 'Cross River': 18, Delta: 25, Ebonyi: 13, Edo: 18, Ekiti: 16, Enugu: 17, Gombe: 11, Imo: 27,
  Jigawa: 27, Kaduna: 23, Kano: 44, Katsina: 34, Kebbi: 21, Kogi: 21, Kwara: 16, Lagos: 20, Nasarawa: 13,
  Niger: 25, Ogun: 20, Ondo: 18, Osun: 30, Oyo: 33, Plateau: 17, Rivers: 23, Sokoto: 23, Taraba: 16, Yobe: 17,
  Zamfara: 14,
};

test('each state has its own number of local governments, 774 in all', () => {
  const counts = Object.fromEntries(STATES.map((state) => [state, LOCAL_GOVERNMENTS[state].length]));
  expect(counts).toEqual(AREAS_PER_STATE);
  expect(sum(Object.values(counts))).toBe(774);
});

test('there are at least 550 employers to suggest', () => {
  expect(EMPLOYERS.length).toBeGreaterThanOrEqual(550);
});

test('every list is alphabetical, has no repeats, and passes its field unchanged', () => {
  const lists = [EMPLOYERS, ...Object.values(LOCAL_GOVERNMENTS), BUILT_IN_BANKS.map(({ name }) => name)];
  for (const names of lists) {
    expect(names).toEqual([...new Set(names)].sort(new Intl.Collator('en').compare));
    expect(names.map((name) => read(text(), name))).toEqual(names);
  }
});

test('every built-in bank has a valid code of its own', () => {
  const codes = BUILT_IN_BANKS.map(({ code }) => code);
  expect([...new Set(codes)].map((code) => read(bankCode, code))).toEqual(codes);
});

test("the config's banks join the list in order, and rename one with the same code", () => {
  const [zenith, added, renamed] = [
    { code: '057', name: 'Zenith' },
    { code: '00900', name: 'Marina' },
    { code: '011', name: 'FirstBank' },
  ];
  expect(withOwnBanks([{ code: '011', name: 'First Bank' }, zenith], [added, renamed])).toEqual([
    renamed,
    added,
    zenith,
  ]);
});

test('a bank is named from the list in use, or by its code when it is not there', () => {
  expect(bankName('076')).toBe('Polaris Bank');
  expect(bankName('035A', [{ code: '035A', name: 'ALAT by WEMA' }])).toBe('ALAT by WEMA');
  expect(bankName('030')).toBe('Bank 030');
});
