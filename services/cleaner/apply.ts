import type { Transaction } from '../../shared/db/pool.ts';
import { loadCleaning, readyCandidate } from '../../shared/recipes/cleaning-record.ts';
import { inferRelationships } from '../../shared/relationships/infer.ts';
import { commitChange } from '../../shared/tables/history.ts';
import { lockTable } from '../../shared/tables/table-record.ts';
import { trashUnusedVersions } from '../../shared/tables/trash-unused-versions.ts';

export async function applyCleaning(tx: Transaction, cleaningId: string): Promise<{ revision: number }> {
  const table = await lockTable(tx, (await loadCleaning(tx, cleaningId)).tableId);
  // Read again under the lock: only now is its status final.
  const cleaning = await loadCleaning(tx, cleaningId);
  if (cleaning.status === 'applied') return { revision: table.revision };

  const after = readyCandidate(cleaning);
  await tx.query('UPDATE cleanings SET applied_at = now() WHERE id = $1', [cleaningId]);
  await commitChange(tx, table, { kind: 'version', before: table.version.id, after, cleaningId });
  await inferRelationships(tx, table.sourceId, [table.id]);
  await trashUnusedVersions(tx, table.id);
  return { revision: table.revision + 1 };
}
