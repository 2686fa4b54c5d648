import { allRows, type Database, firstRow, type Transaction } from '../db/pool.ts';
import { inTransaction } from '../db/transaction.ts';
import { trashFiles } from '../storage/empty-trash.ts';
import { sourcePrefixes } from '../storage/file-store.ts';
import { withdrawExports } from '../storage/withdraw-exports.ts';
import { seizeSource } from './hold-source.ts';
import { leaveAllWorkspaces } from './members.ts';
import { namespacesOf } from './source-role.ts';

/** Its tables and files go to the trash in the same commit, since a running job may still hold them. */
export async function deleteSource(tx: Transaction, id: string): Promise<void> {
  await seizeSource(tx, id);
  const source = await firstRow<{ namespace: string }>(tx, 'DELETE FROM sources WHERE id = $1 RETURNING namespace', [
    id,
  ]);
  if (!source) return;
  await withdrawExports(tx, id, null);
  const names = namespacesOf(source.namespace);
  await tx.query('SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = ANY ($1)', [names]);
  await tx.query(`DROP SCHEMA IF EXISTS ${names} CASCADE; DROP ROLE IF EXISTS ${names}`);
  await trashFiles(tx, sourcePrefixes(id));
}

/** A transaction for each source, since one for thousands would run out of locks. The user goes last. */
export async function deleteUser(db: Database, id: string): Promise<void> {
  await leaveAllWorkspaces(db, id);
  const deleteSources = async (): Promise<number> => {
    const sources = await allRows<{ id: string }>(db, 'SELECT id FROM sources WHERE owner_id = $1', [id]);
    for (const source of sources) await inTransaction(db, (tx) => deleteSource(tx, source.id));
    return sources.length;
  };
  while ((await deleteSources()) > 0);
  await db.query('DELETE FROM users WHERE id = $1', [id]);
}
