// A small model copies a mended query, but cannot follow advice. These are only ever shown: what runs is what was sent.
const MAX_BYTES = 2000;

const PART_OF_ITSELF = /\bextract\s*\(\s*(\w+)\s+from\s+([\w.]+)\s*\)/gi;

const fits = (sql: string): boolean => Buffer.byteLength(sql) <= MAX_BYTES;

/** The query with `text` put in at each of the parser's byte offsets. */
export function suggestInserting(sql: string, offsets: readonly number[], text: string): string | undefined {
  if (!fits(sql) || offsets.length === 0) return undefined;
  const bytes = Buffer.from(sql);
  const starts = [0, ...offsets.toSorted((a, b) => a - b)];
  return `Try this: ${starts.map((start, index) => bytes.subarray(start, starts[index + 1]).toString()).join(text)}`;
}

/** The query with `start_year` in place of `extract(year from start_year)`. */
export function suggestBareParts(sql: string): string | undefined {
  if (!fits(sql)) return undefined;
  const mended = sql.replace(PART_OF_ITSELF, (call, part: string, column: string) =>
    column.toLowerCase().split(/[._]/).includes(part.toLowerCase()) ? column : call,
  );
  return mended === sql ? undefined : `Try this: ${mended}`;
}
