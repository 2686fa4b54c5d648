import type { Transaction } from '../db/pool.ts';

/** Moves everything that one user owns to another. Returns how many sources that was. */
export async function handOver(tx: Transaction, fromId: string, toId: string): Promise<number> {
  // Locked first, so that nothing is created for the old owner meanwhile.
  await tx.query('SELECT FROM users WHERE id = $1 FOR UPDATE', [fromId]);
  for (const table of ['conversations', 'recipes', 'boards', 'shares']) {
    await tx.query(`UPDATE ${table} SET owner_id = $2 WHERE owner_id = $1`, [fromId, toId]);
  }
  return (await tx.query('UPDATE sources SET owner_id = $2 WHERE owner_id = $1', [fromId, toId])).rowCount ?? 0;
}
