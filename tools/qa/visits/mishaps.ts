/** What happens to a phone and is no event of any chart. */
import { readFileSync } from 'node:fs';
import { vi } from 'vitest';
import { BUILT_IN_BANKS } from '../../../domain/banks.ts';
import { ADDRESSES } from '../../../domain/loan/addresses.ts';
import type { Dice } from '../../../flow/dice.ts';
import type { BrowserTab } from '../player/tab.ts';
import { chargeFees } from './other-lender.ts';
import type { Phone } from './phone.ts';

export interface Setting {
  tab: BrowserTab;
  phone: Phone;
  dice: Dice;
}

export type Acts = Record<string, (setting: Setting) => unknown>;

const [MINUTE, DAY] = [60_000, 86_400_000];

const tell = (type: string) => document.body.dispatchEvent(new Event(type, { bubbles: true }));

function connect(phone: Phone, isOnline: boolean) {
  phone.isOnline = isOnline;
  tell(isOnline ? 'online' : 'offline');
}

/** No timer runs while a phone sleeps. */
function sleep(minutes: number): Acts[string] {
  return async ({ tab, dice }) => {
    await tab.happen('hidden');
    vi.setSystemTime(Date.now() + minutes * MINUTE);
    const waking = dice.oneOf(['visibilitychange', 'pageshow', 'pointerdown', 'reload', 'timer']);
    return waking === 'reload' ? tab.reload() : waking === 'timer' ? tab.wait(1000) : tell(waking);
  };
}

function travel(distance: -1 | 1): Acts[string] {
  return ({ tab, dice }) => {
    // Only some browsers say how far they went.
    const said = { navigationType: 'traverse', from: { index: dice.chance(50) ? -distance : 0 } };
    Object.assign(navigation, { currentEntry: { index: 0 } });
    navigation.dispatchEvent(Object.assign(new Event('currententrychange'), said));
    return tab.go(distance < 0 ? 'back' : 'forward');
  };
}

/** A tab that is asleep, or behind another site, hears no `storage` event. */
function inAnotherTab(key: string, value: (dice: Dice) => unknown): Acts[string] {
  return ({ dice, phone }) => {
    phone.isFull = false;
    localStorage.setItem(key, JSON.stringify(value(dice)));
    const heard = dice.oneOf(['storage', 'storage', 'pageshow', 'visibilitychange', 'keydown']);
    return heard === 'storage' ? dispatchEvent(new StorageEvent(heard, { key })) : tell(heard);
  };
}

const ODD_QUERIES = [
  '',
  '/',
  '?amount=0&months=6',
  '?amount=0450000.50&months=9&code=',
  '?amount=450000',
  '?email=adaeze%40example.com',
  '?otp=264951&token=another-token',
  '?reference=LN-2B4D6-F8H9K&returncustomer=41',
];

const STATUSES = [200, 200, 400, 401, 403, 404, 405, 408, 409, 422, 429, 500, 503];

/** Any status, with any of the parts of a refusal. */
export const answerBadly: Acts[string] = ({ tab, dice }) => {
  const parts = {
    status: dice.oneOf(['error', 'failed', 'success']),
    message: 'Not today.',
    error_code: dice.oneOf(['not_qualified', 'their_own']),
  };
  const body = dice.chance(10)
    ? '<h1>Error</h1>'
    : Object.fromEntries(dice.someOf(Object.entries(parts), 60));
  tab.network.answer({ status: dice.oneOf(STATUSES), body });
};

export const MISHAPS: Acts = {
  reload: ({ tab }) => tab.reload(),
  back: travel(-1),
  'back again': travel(-1),
  forward: travel(1),
  'pause for a moment': ({ tab, dice }) => tab.wait(dice.oneOf([650, 750, 950, 1050, 1950, 2050])),
  'pause for a while': ({ tab, dice }) => tab.wait(dice.oneOf([5100, 31_000, 61_000])),
  'sleep for 8 minutes': sleep(8),
  'sleep for 14 minutes': sleep(14),
  'sleep for 50 minutes': sleep(50),
  'have the clock put back': sleep(-20),
  'send a part of the file': ({ phone: { upload }, dice }) =>
    Object(upload).onprogress?.({ loaded: dice.oneOf([0, 405, 996, 1000]), total: 1000 }),
  'turn to another app': ({ tab }) => tab.happen('hidden'),
  'show a sign of life': async ({ tab, dice }) => {
    await tab.wait(11_000);
    tell(dice.oneOf(['scroll', 'wheel', 'keydown', 'pointerdown', 'input', 'focus']));
  },
  'lose or find the network': ({ phone }) => connect(phone, !phone.isOnline),
  'find the network': ({ phone }) => connect(phone, true),
  'fill or free the storage': ({ phone }) => (phone.isFull = !phone.isFull),
  'be busy in another tab': inAnotherTab('tabs.activeAt', Date.now),
  'be forgotten in another tab': inAnotherTab('tabs.forgotten', (dice) => dice.below(1e6)),
  'have the key changed in another tab': inAnotherTab('loan.resumeKey', (dice) => ({
    key: dice.oneOf(['resume-key', 'resume-key', 'another-key']),
    ...dice.oneOf([{ hasPin: true }, { hasPin: false }, { asks: 'pin' }]),
    isUnderWay: dice.chance(50),
  })),
  'come Back to a page that a later one has replaced': async ({ tab, phone, dice }) => {
    phone.isFull = false;
    sessionStorage.setItem('tab.page', 'later');
    tell(dice.oneOf(['pageshow', 'visibilitychange']));
    phone.done.push(Promise.resolve(`meanwhile shows: ${document.body.textContent.slice(0, 80)}`));
    sessionStorage.removeItem('tab.page');
    await tab.reload();
  },
  'go to another site, and come Back to the same page': ({ phone }) => {
    tell('pagehide');
    phone.done.push(Promise.resolve(`meanwhile holds: ${Object.keys(sessionStorage).sort().join()}`));
    tell('pageshow');
  },
  'open an odd address': ({ tab, dice }) => {
    const route = dice.oneOf(Object.values(ADDRESSES));
    return tab.visit((dice.chance(20) ? route.toUpperCase() : route) + dice.oneOf(ODD_QUERIES));
  },
  'reload with a part of the storage damaged': ({ tab, dice, phone }) => {
    phone.isFull = false;
    const key = dice.oneOf(['loan.draft', 'loan.typed', 'investment.draft']);
    const kept = JSON.parse(sessionStorage.getItem(key) ?? '{}');
    const part = dice.chance(50) ? (kept.application ?? kept) : kept;
    part[dice.oneOf([...Object.keys(part), 'version'])] = dice.oneOf([{ damaged: true }, 3]);
    sessionStorage.setItem(key, JSON.stringify(kept));
    return tab.reload();
  },
};

function holding(kept: Record<string, unknown>) {
  for (const [key, value] of Object.entries(kept)) sessionStorage.setItem(key, JSON.stringify(value));
}

function withClock(lateMs: number): Acts[string] {
  return ({ phone }) => vi.setSystemTime(Date.now() - (phone.lateMs = lateMs));
}

const releasedWith = (version: number) => () =>
  holding(JSON.parse(readFileSync(`test/machines/stored-v${version}.json`, 'utf8')));

export const FROM_A_CALCULATOR = 'figures from the calculators';

/** How a phone or its server differs, from the start of a visit. */
export const QUIRKS: Acts = {
  'a clock that is a year behind': withClock(400 * DAY),
  'a clock that is days ahead': withClock(-3 * DAY),
  'a server with its own habits': ({ phone }) => {
    phone.reword = (reply) =>
      reply
        .replace('"access_token"', '"token"')
        .replace(/("loan_id":)"(\d+)"/, '$1 $2')
        .replace(/("monthly_repayment":)(\d+)(\d{3}[.\d]*)(?=,"(?!interest)|})/g, '$1"$2,$3"');
  },
  'a lender with fees': ({ phone }) => phone.undo.push(chargeFees()),
  'another list of banks': ({ phone, dice }) => {
    phone.banks = dice.oneOf([[], [...BUILT_IN_BANKS, { code: '011', name: 'First Bank' }].slice(1)]);
  },
  async [FROM_A_CALCULATOR]({ tab }) {
    holding({ 'site.net_monthly_income': '275,000', 'site.other_obligation': '15,000' });
    await tab.visit(`${ADDRESSES.start}?amount=650000&months=9`);
    await tab.leave();
  },
  'typing from before the code arrived': ({ dice }) => {
    const boxes = {
      firstname: 'Ada',
      bvn: '222',
      ...(dice.chance(50) && { dob_day: '1', dob_year: '1990' }),
    };
    holding({ 'loan.early': [Date.now() - dice.oneOf([20, 59, 61]) * MINUTE, boxes] });
  },
};

/** These lead away from any planned way. */
export const LEFTOVERS: Acts = {
  'the storage of the first release': releasedWith(1),
  'the storage of the second release': releasedWith(2),
  'no room in the storage': ({ phone }) => (phone.isFull = true),
};
