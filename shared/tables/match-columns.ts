import { AppError } from '../contracts/errors.ts';
import { shorten } from '../contracts/text.ts';
import { say } from '../contracts/words/say.ts';
import { snakeCase } from './names.ts';
import type { StoredColumn } from './version.ts';

type Headed = Pick<StoredColumn, 'name' | 'header'>;

/** Spacing, case and punctuation say nothing, but a sign does: $ is not €, and < is not >. */
export function meaningOf({ name, header }: Headed): string {
  return (header ?? name)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_'’"“”()[\]【】:;?*/]|[-.,](?!\d)|(?<=\p{L})[-.,]/gu, '');
}

/** From strict to loose. Columns that share a header exactly go by their order; at a looser level they match nothing. */
const LEVELS: ((column: Headed) => string)[] = [
  ({ name, header }) => header?.trim() ?? name,
  meaningOf,
  ({ name, header }) => snakeCase(header ?? name),
];

export interface ColumnMatch<Wanted> {
  /** By the name of the file's column. */
  pairs: Map<string, Wanted>;
  /** Pairs whose headers differ in more than their spelling. */
  doubtful: { found: Headed; wanted: Wanted }[];
  missing: Wanted[];
  extra: Headed[];
}

export function matchColumns<Wanted extends Headed>(
  found: readonly Headed[],
  wanted: readonly Wanted[],
): ColumnMatch<Wanted> {
  const match: ColumnMatch<Wanted> = { pairs: new Map(), doubtful: [], missing: [...wanted], extra: [...found] };
  for (const [level, keyOf] of LEVELS.entries()) {
    const waiting = groupBy(match.missing, keyOf);
    for (const [key, columns] of groupBy(match.extra, keyOf)) {
      const others = waiting.get(key) ?? [];
      if (others.length !== columns.length || (level > 0 && columns.length > 1)) continue;
      for (const [index, column] of columns.entries()) {
        const other = others[index] as Wanted;
        match.pairs.set(column.name, other);
        if (meaningOf(column) !== meaningOf(other) && column.header !== other.name) {
          match.doubtful.push({ found: column, wanted: other });
        }
      }
    }
    const taken = new Set(match.pairs.values());
    match.missing = match.missing.filter((column) => !taken.has(column));
    match.extra = match.extra.filter(({ name }) => !match.pairs.has(name));
  }
  return match;
}

function groupBy<Column>(columns: readonly Column[], keyOf: (column: Column) => string): Map<string, Column[]> {
  const groups = new Map<string, Column[]>();
  for (const column of columns) groups.set(keyOf(column), [...(groups.get(keyOf(column)) ?? []), column]);
  return groups;
}

/** Null if every column has its pair. */
export function explainMismatch({ missing, extra }: Pick<ColumnMatch<Headed>, 'missing' | 'extra'>): AppError | null {
  const listed = (columns: Headed[]): string =>
    shorten(columns.map(({ header, name }) => `"${header ?? name}"`).join(', '), 500);
  const faults = [
    ...(missing.length > 0 ? [say('append.lacks', { columns: listed(missing) })] : []),
    ...(extra.length > 0 ? [say('append.extra', { columns: listed(extra) })] : []),
  ];
  return faults.length === 0 ? null : new AppError('COLUMN_MISMATCH', say('append.otherColumns', { faults }));
}
