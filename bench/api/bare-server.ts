/** The baseline: the least that Hono and pg can do to store a step. No token, no checks, no encryption. */
import { serve } from '@hono/node-server';
import { Hono } from 'hono';
import pg from 'pg';

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, max: 10 });

const app = new Hono().post('/api/application/details/account', async (http) => {
  const body = await http.req.json<{ loan_id: string }>();
  await pool.query('update applications set mono_url = $1 where id = $2', [
    JSON.stringify(body),
    body.loan_id,
  ]);
  return http.json({ status: 'success' });
});

serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) => {
  console.log(`The baseline is running at http://127.0.0.1:${port}`);
});
