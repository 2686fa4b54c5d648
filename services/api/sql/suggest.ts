const MAX_BYTES = 2000;

/**
 * The query with `text` put in at each of the parser's byte offsets, as a sentence. A small model copies a mended
 * query, but cannot follow advice. It is only ever shown: what runs is what was sent.
 */
export function suggest(sql: string, offsets: readonly number[], text: string): string | undefined {
  const bytes = Buffer.from(sql);
  if (bytes.length > MAX_BYTES || offsets.length === 0) return undefined;
  const starts = [0, ...offsets.toSorted((a, b) => a - b)];
  return `Try this: ${starts.map((start, index) => bytes.subarray(start, starts[index + 1]).toString()).join(text)}`;
}
