import type { ColumnProfile, TableProfile } from '../contracts/profile.ts';
import type { Column } from '../contracts/tables.ts';

/** The importer adds these for what a file shows and its cells do not. An export keeps them, and so their warnings. */
export const ADDED_HEADERS = { block: 'Block in the file', struck: 'Struck out in the file' } as const;

/** What those columns say of a table's rows as they are now. */
export function addedFacts(
  columns: readonly Pick<Column, 'header'>[],
  profiles: readonly ColumnProfile[],
  rowCount: number,
): Pick<TableProfile, 'blocks' | 'struckRows'> {
  const [block, struck] = [ADDED_HEADERS.block, ADDED_HEADERS.struck].map(
    (wanted) => profiles[columns.findIndex(({ header }) => header === wanted)],
  );
  return {
    ...(block && block.distinct > 1 && { blocks: { column: block.name, count: block.distinct } }),
    ...(struck && { struckRows: { column: struck.name, count: rowCount - struck.nulls } }),
  };
}
