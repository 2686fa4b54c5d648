import { randomBytes } from 'node:crypto';
import { oneRow, type Transaction } from '../db/pool.ts';
import { deriveSecret } from './secrets.ts';

export const QUERY_TIMEOUT_MS = 5000;
export const ROLE_SETTINGS = ['default_transaction_read_only=on', `statement_timeout=${QUERY_TIMEOUT_MS}`];

/** Names both a source's schema and its role. Catalogs show it to neighbours, so it says nothing. */
export function newNamespace(): string {
  return `s_${randomBytes(12).toString('hex')}`;
}

export function rolePassword(stageSecret: string, namespace: string): string {
  return deriveSecret(stageSecret, `role:${namespace}`);
}

export async function createSourceRole(tx: Transaction, stageSecret: string, namespace: string): Promise<void> {
  const { readers } = await oneRow<{ readers: string }>(tx, 'SELECT reader_group AS readers FROM installation');
  // The admin joins the role because only a member may end its backends.
  await tx.query(`
    CREATE ROLE ${namespace} LOGIN PASSWORD '${rolePassword(stageSecret, namespace)}' IN ROLE ${readers};
    GRANT ${namespace} TO CURRENT_USER;
    ${ROLE_SETTINGS.map((setting) => `ALTER ROLE ${namespace} SET ${setting};`).join('')}
    CREATE SCHEMA ${namespace};
    GRANT USAGE ON SCHEMA ${namespace} TO ${namespace}`);
}
