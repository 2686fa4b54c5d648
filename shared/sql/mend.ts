// Slips that have one sure correction. It is only offered: what runs is always what was sent.
import { equatedColumns, type QueryShape } from './query-shape.ts';

const MAX_BYTES = 4000;
const EXTRACTION = /\bextract\s*\(\s*(\w+)\s+from\s+([\w.]+)\s*\)/gi;

const fits = (sql: string): boolean => Buffer.byteLength(sql) <= MAX_BYTES;

/** The query with `text` put in at each of the parser's byte offsets. */
export function withInserted(sql: string, offsets: readonly number[], text: string): string | undefined {
  if (!fits(sql) || offsets.length === 0) return undefined;
  const bytes = Buffer.from(sql);
  const starts = [0, ...offsets.toSorted((a, b) => a - b)];
  return starts.map((start, index) => bytes.subarray(start, starts[index + 1]).toString()).join(text);
}

/** Where the query joins on the very column that is ambiguous, the first table's will do. */
export function withQualified(sql: string, shape: QueryShape, column: string): string | undefined {
  const joined = equatedColumns(shape).find((pair) => pair.every((one) => one.column === column && one.qualifier));
  const bare = shape.references.filter((one) => one.column === column && one.qualifier === undefined);
  const offsets = bare.map(({ offset }) => offset);
  return joined && withInserted(sql, offsets, `${joined[0].qualifier}.`);
}

/** The query with `start_year` in place of `extract(year from start_year)`. */
export function withoutExtraction(sql: string): string | undefined {
  if (!fits(sql)) return undefined;
  const mended = sql.replace(EXTRACTION, (call, part: string, column: string) =>
    column.toLowerCase().split(/[._]/).includes(part.toLowerCase()) ? column : call,
  );
  return mended === sql ? undefined : mended;
}
