import type { ColumnProfile, Problem, TableProfile } from '../contracts/profile.ts';
import type { Column } from '../contracts/tables.ts';
import type { TextHints } from '../values/locale.ts';

type Headed = Pick<Column, 'header'> & TextHints;

/** The importer adds these for what a file shows and its cells do not. An export keeps them, and so their warnings. */
export const ADDED_HEADERS = { block: 'Block in the file', struck: 'Struck out in the file' } as const;

const KINDS = ['block', 'struck'] as const;

export const addedKindOf = ({ header, addedFor }: Headed): TextHints['addedFor'] =>
  addedFor ?? KINDS.find((kind) => ADDED_HEADERS[kind] === header);

export const isOfAddedColumn = ({ key }: Problem): boolean => key === 'problem.blocks' || key === 'problem.struckRows';

/** What those columns say of a table's rows as they are now. */
export function addedFacts(
  columns: readonly Headed[],
  profiles: readonly ColumnProfile[],
  rowCount: number,
): Pick<TableProfile, 'blocks' | 'struckRows'> {
  const [block, struck] = KINDS.map((kind) => profiles[columns.findIndex((column) => addedKindOf(column) === kind)]);
  return {
    ...(block && block.distinct > 1 && { blocks: { column: block.name, count: block.distinct } }),
    ...(struck && { struckRows: { column: struck.name, count: rowCount - struck.nulls } }),
  };
}
