import { startPostgres } from '../../support/postgres.ts';

export default async function setup() {
  const cluster = await startPostgres();
  process.env.TEST_POSTGRES_URL = cluster.url;
  return cluster.remove;
}
