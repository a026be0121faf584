import { expect, test } from 'vitest';
import { fingerprintOf, requireSession } from '../../server/accounts/sessions.ts';
import { lockApplication } from '../../server/applications/draft.ts';
import { writeDraft, type Change } from '../../server/applications/write-draft.ts';
import { inParallel, serverForTests } from '../support/api-server.ts';

const server = serverForTests();

const sessions = (count: number) =>
  inParallel(count, async () => {
    const { db, vault } = server.services();
    return requireSession(db.sql, fingerprintOf(vault, (await server.applicant()).api.token!));
  });

function change(session: Change['session'], referralCode: string): Change {
  const before = session.draft!;
  return {
    session,
    step: 'personal',
    before,
    after: { ...before, referralCode, revision: before.revision + 1 },
  };
}

const write = (one: Change) => writeDraft(server.services().db.sql, one);
const rowOf = async ({ draft }: Change['session']) =>
  (await server.rows('select code, xmin::text as writer from applications where id = $1', draft!.id))[0];

test('saves that arrive together share one commit, and each gets its own row and result', async () => {
  const [ada, signedOut, bola] = await sessions(3);
  await server.rows('delete from sessions where account_id = $1', signedOut!.accountId);
  const changes = [change(ada!, 'ada'), change(signedOut!, 'late'), change(bola!, 'bola')];
  expect(await Promise.all(changes.map(write))).toEqual([true, false, true]);
  const rows = await Promise.all(changes.map(({ session }) => rowOf(session)));
  expect(rows.map(({ code }) => code)).toEqual(['ada', null, 'bola']);
  expect(rows[0].writer).toBe(rows[2].writer);
});

test('of two saves of one draft that arrive together, only the one that is stored says so', async () => {
  const [ada] = await sessions(1);
  const codes = ['first', 'second'];
  const results = await Promise.all(codes.map((code) => write(change(ada!, code))));
  expect(codes.filter((_code, at) => results[at])).toEqual([(await rowOf(ada!)).code]);
});

test('a save that the database refuses fails alone', async () => {
  const [ada, bola] = await sessions(2);
  const results = await Promise.allSettled([write(change(ada!, '\0')), write(change(bola!, 'bola'))]);
  expect(results).toMatchObject([{ status: 'rejected' }, { value: true }]);
  expect((await rowOf(bola!)).code).toBe('bola');
});

// The embedded database has one connection, so nothing there can meet a lock.
test.runIf(process.env.TEST_POSTGRES_URL)('a locked draft holds up only its own save', async () => {
  const [ada, bola] = await sessions(2);
  const { waiting } = await server.services().db.transaction(async (tx) => {
    await lockApplication(tx, ada!, ada!.draft!.id);
    const waiting = write(change(ada!, 'ada'));
    expect(await write(change(bola!, 'bola'))).toBe(true);
    return { waiting };
  });
  expect(await waiting).toBe(true);
  expect((await rowOf(ada!)).code).toBe('ada');
});
