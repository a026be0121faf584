import * as v from 'valibot';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { client } from '../../src/api/client.ts';
import { httpPeer } from '../support/loopback.ts';

const api = httpPeer(() => [200, { answer: 42 }]);
const elsewhere = httpPeer(() => [200, { answer: 7 }]);
const options = { token: 'secret', reply: v.object({ answer: v.number() }) };
const last = () => api.received.at(-1)!;

beforeAll(async () => void vi.stubGlobal('location', { href: await api.url() }));
afterEach(() => void (api.fault = undefined));

test.each([
  ['GET', () => client.get('/thing', options), ''],
  ['POST', () => client.post('/thing', { a: 1 }, options), '{"a":1}'],
  ['PUT', () => client.put('/thing', { a: 1 }, options), '{"a":1}'],
  ['DELETE', () => client.delete('/thing', options), ''],
])('%s goes under the API root as JSON, with the bearer token', async (method, send, body) => {
  expect(await send()).toEqual({ kind: 'ok', value: { answer: 42 } });
  const headers = { authorization: 'Bearer secret', 'content-type': 'application/json' };
  expect(last()).toMatchObject({ method, path: '/api/thing', body, headers });
});

test('a multipart post carries its file, keeps zeros and leaves out what is absent', async () => {
  await client.postMultipart(
    '/thing',
    { zero: 0, absent: null, file: new File(['bytes'], 'id.pdf') },
    options,
  );
  expect(last().headers['content-type']).toMatch(/^multipart\/form-data; boundary=/);
  expect(last().body).toMatch(/name="zero"\s+0\s.*filename="id.pdf".*bytes/s);
  expect(last().body).not.toContain('absent');
});

test('the token never goes to another origin', async () => {
  expect(await client.get(`${await elsewhere.url()}/bank`, options)).toMatchObject({ value: { answer: 7 } });
  expect(elsewhere.received[0]!.headers).not.toHaveProperty('authorization');
});

test('a failed GET is not repeated', async () => {
  const before = api.received.length;
  api.fault = [500, {}];
  expect(await client.get('/thing', options)).toMatchObject({ kind: 'failed' });
  expect(api.received).toHaveLength(before + 1);
});

test.each([
  [404, 'Not Found', 'unsupported'],
  [405, { message: 'Method not allowed' }, 'unsupported'],
  [404, { error_code: 'loan_not_found' }, 'refused'],
])('an optional call answered %i %j is %s', async (status, body, kind) => {
  api.fault = [status, body];
  expect(await client.get('/thing', { ...options, isOptional: true })).toMatchObject({ kind });
});
