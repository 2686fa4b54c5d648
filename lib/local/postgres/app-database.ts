import pg from 'pg';

const APP_ROLE = 'tablespeak';

/**
 * Makes sure of a database and of the user who owns it, and returns its URL.
 * As on Aurora, that user may create roles but is no superuser.
 */
export async function ensureAppDatabase(clusterUrl: string, database: string, password: string): Promise<string> {
  const admin = new pg.Client(clusterUrl);
  await admin.connect();
  try {
    await admin.query(`SELECT pg_advisory_lock(hashtext('tablespeak setup'))`);
    if ((await admin.query('SELECT FROM pg_roles WHERE rolname = $1', [APP_ROLE])).rowCount === 0) {
      await admin.query(`
        CREATE ROLE ${APP_ROLE} LOGIN CREATEROLE PASSWORD ${pg.escapeLiteral(password)};
        REVOKE ALL ON DATABASE postgres, template1 FROM PUBLIC`);
    }
    if ((await admin.query('SELECT FROM pg_database WHERE datname = $1', [database])).rowCount === 0) {
      await admin.query(`CREATE DATABASE ${pg.escapeIdentifier(database)} OWNER ${APP_ROLE}`);
    }
  } finally {
    await admin.end();
  }
  return Object.assign(new URL(clusterUrl), { username: APP_ROLE, password, pathname: database }).href;
}
