import { queryRequestSchema } from '../../../shared/contracts/queries.ts';
import type { ResultPreview } from '../../../shared/contracts/result-previews.ts';
import type { ToolContext, ToolOutcome } from './tool.ts';
import { tool } from './tool.ts';
export const runSql = tool({
  name: 'runSql',
  description: 'Run one read-only PostgreSQL SELECT. Returns a resultId, the columns and the first rows.',
  input: queryRequestSchema,
  run: async ({ sql }, context, client) => rowsOutcome(await client.query(sql), context),
});

export function rowsOutcome(preview: ResultPreview, { results }: ToolContext): ToolOutcome {
  results.push(preview);
  const { rows, rowCount, truncated } = preview;
  const notes = [
    rows.length < rowCount &&
      `Only the first ${rows.length} of ${rowCount} rows are shown here. Aggregate in SQL instead of reading more.`,
    preview.doubts && 'Unless the doubts are mistaken, run a new query that mends them.',
    truncated && `The query has more rows than the ${rowCount} that were kept.`,
  ].filter(Boolean);
  return { kind: 'rows', output: notes.length > 0 ? { ...preview, note: notes.join(' ') } : preview };
}
