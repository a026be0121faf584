/** What is in the queue. A job that is done is deleted, so whatever pg-boss has archived is dead. */
import * as v from 'valibot';
import type { RawSql } from '../db/database.ts';

const COLUMNS =
  'id, name, data, output, created_on, retry_limit, retry_delay, retry_backoff, expire_in, policy';
const TRIES = 'case when started_on is null then 0 else retry_count + 1 end as tries';
const JOBS = `(
  select ${COLUMNS}, ${TRIES}, state = 'failed' as is_dead from pgboss.job
  union all select ${COLUMNS}, ${TRIES}, true from pgboss.archive
) jobs`;

const listed = v.object({
  id: v.string(),
  kind: v.string(),
  is_dead: v.boolean(),
  reference: v.nullable(v.string()),
  created_on: v.date(),
  tries: v.number(),
  error: v.nullable(v.string()),
});

export async function listJobs(db: RawSql): Promise<v.InferOutput<typeof listed>[]> {
  const { rows } = await db.executeSql(
    `select id, concat_ws(' ', name, data->>'type') as kind, is_dead, data->>'reference' as reference, created_on, tries,
       coalesce(output->>'reason', output#>>'{value,message}') as error
     from ${JOBS} order by is_dead desc, created_on`,
  );
  return v.parse(v.array(listed), rows);
}

const depth = v.object({ name: v.string(), waiting: v.number(), dead: v.number(), oldest: v.number() });

export async function queueDepths(db: RawSql): Promise<v.InferOutput<typeof depth>[]> {
  const { rows } = await db.executeSql(
    `select name, (count(*) filter (where not is_dead))::int as waiting, (count(*) filter (where is_dead))::int as dead,
       coalesce(extract(epoch from now() - min(created_on) filter (where not is_dead)), 0)::int as oldest
     from ${JOBS} group by name`,
  );
  return v.parse(v.array(depth), rows);
}

/** Makes waiting jobs due now, and gives dead ones all their tries again. Ids stay, so a receiver can tell a repeat. */
export async function retryJobs(db: RawSql, idOrReference: string | undefined): Promise<number> {
  const values = [idOrReference ?? null];
  const isWanted = `($1::text is null or id::text = lower($1) or data->>'reference' = upper($1))`;
  await db.executeSql(
    `with dead as (delete from pgboss.archive where ${isWanted} returning *)
     insert into pgboss.job (${COLUMNS}) select ${COLUMNS} from dead`,
    values,
  );
  await db.executeSql(
    `update pgboss.job set state = 'created', retry_count = 0, started_on = null, completed_on = null,
       keep_until = default
     where state = 'failed' and ${isWanted}`,
    values,
  );
  const due = await db.executeSql(
    `update pgboss.job set start_after = now() where state < 'active' and ${isWanted} returning id`,
    values,
  );
  return due.rows.length;
}
