import pg from 'pg';
import { deriveSecret } from '../../shared/accounts/secrets.ts';
import { rolePassword } from '../../shared/accounts/source-role.ts';
import { allRows, oneRow, type Transaction } from '../../shared/db/pool.ts';

/** Closes the database to all but the sources' roles, and gives them new passwords if the secret has changed. */
export async function admitReaders(tx: Transaction, stageSecret: string): Promise<void> {
  const { readers, exists, database, fingerprint } = await oneRow<{
    readers: string;
    exists: boolean;
    database: string;
    fingerprint: string | null;
  }>(
    tx,
    `SELECT reader_group AS readers, to_regrole(reader_group) IS NOT NULL AS exists,
       current_database() AS database, secret_fingerprint AS fingerprint FROM installation`,
  );
  if (!exists) await tx.query(`CREATE ROLE ${readers} NOLOGIN`);
  // To a group, since concurrent grants on one database fail; and every time, since a restored database has none.
  await tx.query(`
    REVOKE ALL ON DATABASE ${pg.escapeIdentifier(database)} FROM PUBLIC;
    GRANT CONNECT ON DATABASE ${pg.escapeIdentifier(database)} TO ${readers}`);
  const current = deriveSecret(stageSecret, 'fingerprint');
  if (fingerprint === current) return;
  for (const { namespace } of await allRows<{ namespace: string }>(tx, 'SELECT namespace FROM sources')) {
    await tx.query(`ALTER ROLE ${namespace} PASSWORD '${rolePassword(stageSecret, namespace)}'`);
  }
  await tx.query('UPDATE installation SET secret_fingerprint = $1', [current]);
}
