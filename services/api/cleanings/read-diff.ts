import type { DiffPage } from '../../../shared/contracts/cleanings.ts';
import type { PageQuery } from '../../../shared/contracts/tables.ts';
import type { Database } from '../../../shared/db/pool.ts';
import { inSnapshot } from '../../../shared/db/transaction.ts';
import { loadCleaning, readyCandidate } from '../../../shared/recipes/cleaning-record.ts';
import { loadTable, loadVersion } from '../../../shared/tables/table-record.ts';
import { physicalColumn, physicalTable, type Version } from '../../../shared/tables/version.ts';
import { readPage } from '../tables/page.ts';

/**
 * Compares the very table that applying would show with the rows it was made from, so the diff cannot differ from the
 * result. Every row of an uploaded file is listed, changed or not. The rows that a replacement drops are not.
 */
export function readDiff(db: Database, cleaningId: string, { after, limit }: PageQuery): Promise<DiffPage> {
  return inSnapshot(db, async (tx) => {
    const cleaning = await loadCleaning(tx, cleaningId);
    const candidate = await loadVersion(tx, readyCandidate(cleaning));
    const { version: base, lastRowId } = await loadTable(tx, cleaning.tableId);
    const staged = cleaning.stagedId ? await loadVersion(tx, cleaning.stagedId) : null;

    const ids = [
      ...new Set([base, candidate, staged].flatMap((version) => version?.columns.map(({ id }) => id) ?? [])),
    ];
    const nameIn = (version: Version | null, id: number): string | null =>
      version?.columns.find((column) => column.id === id)?.name ?? null;
    const rowsOf = (version: Version, offset = 0): string => {
      const cells = ids.map((id) => (nameIn(version, id) ? `${physicalColumn({ id })}::text` : 'NULL'));
      return `(SELECT row_id AS own_id, row_id + ${offset} AS id, ARRAY[${cells.join(', ')}]::text[] AS cells
               FROM ${physicalTable(version.id)} WHERE row_id > $1::bigint - ${offset})`;
    };
    const parts = [
      cleaning.merge?.mode !== 'replace' &&
        `SELECT b.id, b.cells, c.cells FROM ${rowsOf(base)} b LEFT JOIN ${rowsOf(candidate)} c USING (own_id)
         WHERE b.cells IS DISTINCT FROM c.cells ORDER BY b.own_id`,
      staged &&
        `SELECT b.id, b.cells, c.cells FROM ${rowsOf(staged, lastRowId)} b LEFT JOIN ${rowsOf(candidate)} c ON c.own_id = b.id ORDER BY b.own_id`,
      `SELECT id, NULL::text[], cells FROM ${rowsOf(candidate)} c WHERE own_id > ${lastRowId + (staged?.rowCount ?? 0)} ORDER BY own_id`,
    ].flatMap((part) => (part ? `(${part} LIMIT ${limit + 1})` : []));

    // Rows come in id order from the indexes, so any other join stops as soon as the page is full.
    await tx.query('SET LOCAL enable_hashjoin = off');
    const sql = `
      SELECT json_build_object('id', id::text, 'before', before, 'after', after, 'removal',
        (SELECT json_build_object('reason', reason, 'duplicateOf', duplicate_of::text) FROM removed_rows
         WHERE candidate_id = $2 AND row_id = changed.id)) AS item
      FROM (${parts.join(' UNION ALL ')}) AS changed(id, before, after) ORDER BY id`;
    const page = await readPage<DiffPage['rows'][number]>(tx, { sql, values: [after, candidate.id], limit });
    return {
      columns: ids.map((id) => ({ before: nameIn(staged, id) ?? nameIn(base, id), after: nameIn(candidate, id) })),
      ...page,
    };
  });
}
