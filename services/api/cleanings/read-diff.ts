import type { DiffPage } from '../../../shared/contracts/cleanings.ts';
import type { PageQuery } from '../../../shared/contracts/tables.ts';
import type { Database } from '../../../shared/db/pool.ts';
import { inSnapshot } from '../../../shared/db/transaction.ts';
import { loadCleaning, readyCandidate } from '../../../shared/recipes/cleaning-record.ts';
import { loadTable, loadVersion } from '../../../shared/tables/table-record.ts';
import { physicalColumn, physicalTable, type Version } from '../../../shared/tables/version.ts';
import { readPage } from '../tables/page.ts';

/** Compares the very table that applying would show with the current one, so the diff cannot differ from the result. */
export function readDiff(db: Database, cleaningId: string, { after, limit }: PageQuery): Promise<DiffPage> {
  return inSnapshot(db, async (tx) => {
    const cleaning = await loadCleaning(tx, cleaningId);
    const candidate = await loadVersion(tx, readyCandidate(cleaning));
    const { version: base } = await loadTable(tx, cleaning.tableId);

    const ids = [...new Set([...base.columns, ...candidate.columns].map(({ id }) => id))];
    const nameIn = ({ columns }: Version, id: number): string | null =>
      columns.find((column) => column.id === id)?.name ?? null;
    const side = (version: Version): string => {
      const cells = ids.map((id) => (nameIn(version, id) ? `${physicalColumn({ id })}::text` : 'NULL'));
      return `(SELECT row_id, ARRAY[${cells.join(', ')}]::text[] AS cells FROM ${physicalTable(version.id)} WHERE row_id > $1)`;
    };
    // Both sides come in id order from their indexes, so a merge stops as soon as the page is full.
    await tx.query('SET LOCAL enable_hashjoin = off');
    const sql = `
      SELECT json_build_object('id', row_id::text, 'before', before, 'after', after, 'removal',
        (SELECT json_build_object('reason', reason, 'duplicateOf', duplicate_of::text) FROM removed_rows r
         WHERE r.candidate_id = $2 AND r.row_id = changed.row_id)) AS item
      FROM ((SELECT row_id, b.cells AS before, c.cells AS after FROM ${side(base)} b LEFT JOIN ${side(candidate)} c USING (row_id)
             WHERE b.cells IS DISTINCT FROM c.cells ORDER BY row_id LIMIT ${limit + 1})
            UNION ALL
            (SELECT row_id, NULL, cells FROM ${side(candidate)} c
             WHERE row_id > (SELECT coalesce(max(row_id), 0) FROM ${physicalTable(base.id)}) ORDER BY row_id LIMIT ${limit + 1})) AS changed
      ORDER BY row_id`;
    const page = await readPage<DiffPage['rows'][number]>(tx, { sql, values: [after, candidate.id], limit });
    return { columns: ids.map((id) => ({ before: nameIn(base, id), after: nameIn(candidate, id) })), ...page };
  });
}
