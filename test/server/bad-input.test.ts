import { randomUUID } from 'node:crypto';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { MAX_FILE_BYTES } from '../../domain/files.ts';
import { ANSWERS } from '../../flow/samples/people.ts';
import {
  CALLS,
  expectInvalid,
  expectRefusal,
  inputsOf,
  LENDER_KEY,
  serverForTests,
} from '../support/api-server.ts';
import * as sample from '../support/applicant.ts';
import { waitFor } from '../../tools/test-server/wait.ts';
import { someOf } from '../../domain/form.ts';

const server = serverForTests(() => ({ MONO_WEBHOOK_SECRET: 'shared' }));
const JSON_CALL = '/application/details/account';
const UPLOAD_CALL = '/application/details/personal';

let applicant: sample.Applicant;
beforeAll(async () => void (applicant = await server.applicant('account')));

describe('whatever is sent', () => {
  const NASTY = [
    '\0',
    'a\0b',
    '\ud800',
    '',
    ' ',
    '1e999',
    '9'.repeat(400),
    '-0',
    'NaN',
    '__proto__',
    '0000-00-00',
    '0001-01-01',
    '9999-12-31',
    '275760-09-13',
  ];
  const awkward = fc.oneof(
    fc.constantFrom<unknown>(...NASTY, undefined, null, true, -1, 0.5, 2 ** 31, 2 ** 53, 1e308, [], {
      toString: 1,
    }),
    fc.string({ unit: 'binary' }),
    fc.jsonValue({ maxDepth: 3 }),
  );

  test.each(CALLS.filter(({ request }) => request))(
    '$method $path never fails with a 500',
    async ({ method, path, takesFile, access }) => {
      const { api, loan_id, person, key, submit } = await server.applicant('account');
      const receipt = /documents|lender|withdraw|final-offer/.test(path) ? (await submit()).body : {};
      const offering = { stage: 'offered', loan_tenor: 6 };
      const offered = path.endsWith('final-offer')
        ? await server.lender().post(`/lender/applications/${receipt.reference}/stage`, offering)
        : undefined;
      if (access.token === 'documents') api.token = sample.tokenIn(receipt.documents_url);
      if (access.token === 'lender') api.token = LENDER_KEY;
      // One body that every call accepts, so that a single bad field reaches as deep as it can.
      const good: sample.Fields = {
        ...Object.assign({}, ...Object.values(ANSWERS)),
        ...sample.investmentRequest(),
        ...sample.PERSONAL,
        ...sample.EMPLOYMENT,
        ...sample.OFFER,
        ...sample.BANK_ACCOUNTS,
        ...person,
        loan_id,
        reference: receipt.reference,
        id: randomUUID(),
        resume_key: key,
        step: 'personal',
        answers: { any: 'text' },
        stage: 'offered',
        text: 'A note',
        link: 'unknown',
        offer_id: offered?.body.data.final_offer.id,
        accept: true,
        pin: '2468',
        password: '14579',
        otp: '123456',
        kind: 'utility_bill',
        bank_code: '011',
        account_number: '0000014579',
        event: 'mono.events.account_connected',
        data: { id: '1', meta: { ref: '1' } },
      };
      const names = inputsOf((await api.get('/openapi.json')).body.paths, { method, path });

      // The lender's calls refuse a name that they do not take.
      const taken = (fields: sample.Fields) => (path.startsWith('/lender') ? someOf(fields, names) : fields);
      const send = (fields: sample.Fields) => {
        if (takesFile) return api.upload(path, fields);
        const asText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));
        const address = path.replace(/:(\w+)/, (_, name) =>
          encodeURIComponent(Buffer.from(asText(fields[name]) ?? '').toString()),
        );
        const body = JSON.stringify(taken(fields));
        if (method !== 'GET') return api.send(method, address, body, { 'mono-webhook-secret': 'shared' });
        const query = names.flatMap((name) =>
          fields[name] === undefined ? [] : [[name, asText(fields[name])]],
        );
        return api.get(`${address}?${new URLSearchParams(query)}`);
      };
      expect(/investments\/:|documents\/:/.test(path) ? [401, 404] : [200, 401]).toContain(
        (await send(good)).status,
      );
      for (const name of names)
        expectUnderstood(
          await send({ ...good, [name]: `${JSON.stringify(good[name] ?? 1).replaceAll('"', '')}\0` }),
        );
      await fc.assert(
        fc.asyncProperty(fc.constantFrom('data', ...names), awkward, async (name, value) =>
          expectUnderstood(await send({ ...good, [name]: value })),
        ),
        { seed: 20_261_225, numRuns: 10 + names.length * 3 },
      );
    },
  );

  test('a multipart body damaged anywhere is understood, and leaves no file behind', async () => {
    const { bytes, headers } = await sample.encoded({
      file: sample.sampleFile(),
      ...sample.PERSONAL,
      loan_id: applicant.loan_id,
    });
    const damage = fc.tuple(
      fc.oneof(fc.nat(260), fc.nat(bytes.length)),
      fc.oneof(fc.nat(4), fc.nat(bytes.length)),
      fc.uint8Array({ maxLength: 4 }),
    );
    await fc.assert(
      fc.asyncProperty(damage, async ([at, cut, inserted]) => {
        const body = Buffer.concat([bytes.subarray(0, at), inserted, bytes.subarray(at + cut)]);
        expectUnderstood(await applicant.api.send('POST', UPLOAD_CALL, body, headers));
      }),
      { seed: 20_261_225, numRuns: 200 },
    );
    expect(await server.rows('select id from documents where kind is null')).toEqual([]);
  });

  function expectUnderstood({ status, body }: sample.Reply) {
    expect(status).toBeLessThan(500);
    expect(body).toMatchObject({
      message: expect.stringMatching(/\w/),
      ...(status > 200 && { error_code: expect.any(String) }),
    });
    if (body.error_code === 'invalid') expect(Object.keys(body.errors)).not.toHaveLength(0);
  }
});

describe('the cause is named', () => {
  test.each([
    ['broken JSON', '{"loan_id":', /not valid JSON/],
    ['bytes that are not UTF-8', Buffer.from([0x7b, 0x22, 0xff, 0x22, 0x3a, 0x31, 0x7d]), /UTF-8/],
    ['an array', '[]', /JSON object/],
    ['null', 'null', /JSON object/],
    ['deep nesting', `{"a":${'['.repeat(30_000)}${']'.repeat(30_000)}}`, /nested/],
  ])('for %s', async (_, body, cause) => {
    expectRefusal(await applicant.api.send('POST', JSON_CALL, body), 400, 'malformed_body', cause);
  });

  test.each([
    ['a wrong type', '{"loan_amount":[1],"loan_tenor":12}', /must be a number/],
    ['a huge number', '{"loan_amount":1e20,"loan_tenor":12}', /too large/],
    ['an infinite number', '{"loan_amount":1e999,"loan_tenor":12}', /amount/],
    ['a NUL character', '{"loan_amount":"200000\\u0000","loan_tenor":12}', /control character/],
  ])('for %s', async (_, body, cause) => {
    expectInvalid(await applicant.api.send('POST', '/application/calculate', body), {
      loan_amount: expect.stringMatching(cause),
    });
  });

  test('for an upload that is not multipart, is cut short, or has its file in the wrong place', async () => {
    const { bytes, headers } = await sample.encoded({ file: sample.sampleFile() });
    const [file, { api }] = [sample.sampleFile(), applicant];
    const two = sample.formOf({ file });
    two.append('file', file);
    const faults = [
      [api.post(UPLOAD_CALL), /must be multipart/],
      [api.send('POST', UPLOAD_CALL, bytes, { 'content-type': 'multipart/form-data' }), /boundary/],
      [api.send('POST', UPLOAD_CALL, bytes.subarray(0, -20), headers), /cut short/],
      [api.upload(UPLOAD_CALL, { photo: file }), /named "file"/],
      [api.send('POST', UPLOAD_CALL, two), /one file/],
    ] as const;
    for (const [reply, cause] of faults) expectRefusal(await reply, 400, 'malformed_body', cause);
  });

  test('for an unknown call and a wrong method', async () => {
    expectRefusal(await applicant.api.get('/nothing/%ff'), 404, 'not_found');
    const wrong = await applicant.api.get('/application/submit');
    expectRefusal(wrong, 405, 'wrong_method');
    expect(wrong.headers.get('allow')).toBe('POST');
  });
});

describe('a broken multipart body', () => {
  const headers = { 'content-type': 'multipart/form-data; boundary=B' };
  const FIELD = '--B\r\nContent-Disposition: form-data; name="note"';
  const FILE = '--B\r\nContent-Disposition: form-data; name="file"; filename="id.pdf"';
  const OPEN_FILE = `${FILE}\r\n\r\n%PDF-1.7 and so on`;

  async function send(body: string) {
    const reply = await Promise.race([
      applicant.api.send('POST', UPLOAD_CALL, body, headers),
      sleep(5000, undefined, { ref: false }).then(() => expect.unreachable('There was no reply')),
    ]);
    expect(await server.rows('select id from documents where kind is null')).toEqual([]);
    return reply;
  }

  test('is called cut short, at whichever byte it ends', async () => {
    const whole = `${FIELD}\r\n\r\none\r\n${OPEN_FILE}\r\n${FIELD}\r\n\r\ntwo\r\n--B--`;
    expectRefusal(await send(whole), 422, 'invalid');
    for (let end = 0; end < whole.length; end++) {
      expectRefusal(await send(whole.slice(0, end)), 400, 'malformed_body', /cut short/);
    }
  });

  test.each([
    ['ends after a part of its file is stored', OPEN_FILE + 'x'.repeat(600_000), 400],
    ['starts a file after a broken header', `--B\r\n?\r\n\r\n\r\n${OPEN_FILE}`, 400],
    ['starts a file after too much text', `${FIELD}\r\n\r\n${'x'.repeat(66_000)}\r\n${OPEN_FILE}`, 413],
    ['has a boundary inside the header of its file', `${FILE}\r\n--B\r\n\r\n--x`, 415],
    [
      'has text in an unknown character set',
      `${OPEN_FILE}${'x'.repeat(600_000)}\r\n${FIELD}\r\nContent-Type: text/plain; charset=x\r\n\r\none\r\n--B--`,
      400,
    ],
  ])('is refused when it %s', async (_, body, status) => {
    expect((await send(body)).status).toBe(status);
  });
});

describe('a body that is still arriving', () => {
  function begin(path: string, headers: object, token = applicant.api.token) {
    const request = httpRequest(`${server.url()}/api${path}`, {
      method: 'POST',
      agent: false,
      headers: { authorization: `Bearer ${token}`, connection: 'keep-alive', ...headers },
    });
    request.on('error', () => undefined).flushHeaders();
    const reply = new Promise<IncomingMessage>((resolve) => request.on('response', resolve)).then(
      async (response) => ({ status: response.statusCode, body: await json(response) }),
    );
    return { request, reply };
  }
  const TOO_LARGE = { status: 413, body: { error_code: 'too_large' } };

  test.each([JSON_CALL, UPLOAD_CALL])('to %s is refused on its Content-Length alone', async (path) => {
    const { reply, request } = begin(path, {
      ...(await sample.encoded({})).headers,
      'content-length': 5_000_000_000,
    });
    expect(await reply).toMatchObject(TOO_LARGE);
    request.destroy();
  });

  test('with no Content-Length is refused once past its limit, without waiting for its end', async () => {
    const { bytes, headers } = await sample.encoded({ file: sample.sampleFile() });
    const fileStart = bytes.subarray(0, bytes.lastIndexOf('\r\n--'));
    for (const [path, size] of [
      [JSON_CALL, 65_537],
      [UPLOAD_CALL, MAX_FILE_BYTES + 1_000_000],
    ] as const) {
      const { request, reply } = begin(path, headers);
      request.write(Buffer.concat([fileStart, Buffer.alloc(size)]));
      expect(await reply).toMatchObject(TOO_LARGE);
      request.destroy();
    }
  });

  test('is read to its end before a 401, so that a browser sees the refusal and not a broken connection', async () => {
    const { bytes, headers } = await sample.encoded({ file: sample.sampleFile() });
    const { request, reply } = begin(UPLOAD_CALL, { ...headers, 'content-length': bytes.length }, 'expired');
    request.write(bytes.subarray(0, 50));
    expect(await Promise.race([reply, sleep(300, 'no reply yet')])).toBe('no reply yet');
    request.end(bytes.subarray(50));
    expect(await reply).toMatchObject({ status: 401 });
  });

  test('leaves nothing behind when its sender goes away', async () => {
    const { bytes, headers } = await sample.encoded({
      file: sample.sampleFile('gone.png', Buffer.alloc(600_000)),
    });
    const { request } = begin(UPLOAD_CALL, headers);
    const isStored = async () =>
      (await server.rows(`select id from documents where name = 'gone.png'`)).length > 0;
    request.write(bytes.subarray(0, 400_000));
    await waitFor('the first part to be stored', isStored);
    request.destroy();
    await waitFor('the part to be deleted', async () => !(await isStored()));
    expect((await applicant.details()).body.documents.id).not.toBe('gone.png');
  });
});
