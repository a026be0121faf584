import { readFile } from 'node:fs/promises';
import { DrizzleQueryError } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { safeError } from '../../server/log.ts';
import { readSettings, SETTING_NAMES } from '../../server/settings.ts';

test('with nothing set, or everything blank, it is a sandbox on loopback with no provider', () => {
  const blank = Object.fromEntries(SETTING_NAMES.map((name) => [name, '']));
  expect(readSettings(blank)).toEqual(readSettings({}));
  expect(readSettings({})).toMatchObject({
    MODE: 'sandbox',
    HOST: '127.0.0.1',
    PORT: 3000,
    ACCOUNT_CALLS_PER_MINUTE: 600,
  });
});

test.each([
  ['PORT', '70000', /0 to 65535/],
  ['MODE', 'production', /sandbox or live/],
  ['DATA_KEY', 'hunter2', /openssl rand -base64 32/],
  ['DATABASE_URL', 'mysql://root:hunter2@db/loans', /postgres:\/\//],
  ['SMTP_URL', 'mail.internal', /smtps:\/\//],
  ['PUBLIC_URL', 'javascript:alert(1)', /https:\/\//],
  ['ALLOWED_ORIGINS', 'https://a.example.org/', /no path or final slash/],
  ['WEBHOOK_SECRET', 'hunter2', /whsec_/],
  ['WEBHOOK_URL', 'https://user:hunter2@crm.example.org/', /no user name/],
  ['TRUSTED_PROXIES', 'true', /number of proxies/],
])('a bad %s is named with its remedy, and its value is not repeated', (name, value, remedy) => {
  const read = () => readSettings({ [name]: value });
  expect(read).toThrow(`${name} must`);
  expect(read).toThrow(remedy);
  expect(read).not.toThrow(value);
});

test('live mode names everything that it lacks at once', () => {
  expect(() => readSettings({ MODE: 'live' })).toThrow(/DATABASE_URL[^]*DATA_KEY[^]*SMTP_URL[^]*PUBLIC_URL/);
});

test.each([
  ['WEBHOOK_URL', 'WEBHOOK_SECRET'],
  ['MONO_SECRET_KEY', 'MONO_WEBHOOK_SECRET'],
  ['DOJAH_SECRET_KEY', 'DOJAH_APP_ID'],
])('%s needs %s', (given, needed) => {
  expect(() => readSettings({ [given]: 'https://example.com' })).toThrow(`${needed} must be set`);
});

test.each(['.env.example', 'docs/going-live.md'])('%s covers every setting', async (path) => {
  const text = await readFile(path, 'utf8');
  expect(SETTING_NAMES.filter((name) => !text.includes(name))).toEqual([]);
});

test("a logged error keeps its cause but none of a query's parameters, nor any number, token or email", () => {
  const cause = Object.assign(new Error('bad "22255501420" for ada@example.com'), {
    code: '22P02',
    detail: 'Ada',
  });
  const logged = safeError(new DrizzleQueryError('insert into accounts', ['Ada'], cause));
  expect(logged).toMatchObject({ code: '22P02', message: 'bad "[masked]" for [masked]' });
  expect(JSON.stringify(logged)).not.toMatch(/Ada|22255501420/i);
});
