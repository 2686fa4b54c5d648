import { loadSource } from '../../shared/accounts/sources.ts';
import type { Definition } from '../../shared/contracts/derived.ts';
import { AppError } from '../../shared/contracts/errors.ts';
import type { Profile } from '../../shared/contracts/profile.ts';
import { say } from '../../shared/contracts/words/say.ts';
import { decodeRows } from '../../shared/db/copy-text.ts';
import { compileDefinition } from '../../shared/derived/compile-definition.ts';
import { exportWarnings } from '../../shared/derived/warnings.ts';
import type { JobRecord } from '../../shared/jobs/job.ts';
import type { JobEdges } from '../../shared/jobs/revive-jobs.ts';
import { queryCaveats, withCounts } from '../../shared/lineage/whole-query.ts';
import { loadModel } from '../../shared/plans/load-model.ts';
import type { Login } from '../../shared/sql/as-source.ts';
import { catalogOf } from '../../shared/sql/catalog.ts';
import { guard } from '../../shared/sql/guard.ts';
import { withWholeResult } from '../../shared/sql/whole-result.ts';
import { checkSize, type FileLimits } from '../../shared/storage/file-limits.ts';
import { loadProfile } from '../../shared/tables/stored-profile.ts';
import type { Row } from '../../shared/tables/version.ts';
import { graveProblems } from './problems.ts';
import { writeExport } from './write-export.ts';
import { checkFitsExcel } from './xlsx.ts';

export async function exportResult(
  edges: JobEdges & Login,
  limits: FileLimits,
  job: JobRecord<'export'>,
  query: Definition,
): Promise<object> {
  const source = await loadSource(edges.db, job.sourceId, job.input.audience ?? 'full');
  const model = await loadModel(edges.db, source);
  const { format } = job.input;
  const wanted = { sql: compileDefinition(query, model).sql, tables: model.records, maxRows: limits.rows };
  const { rowCount, read } = await withWholeResult(edges, source, wanted, async ({ columns, lines, read }) => {
    // Committed at once, while the query holds their views, so that deleting one of them finds this export.
    await edges.db.query('UPDATE jobs SET input = input || $2 WHERE id = $1', [
      job.id,
      { tableIds: read.map(({ id }) => id) },
    ]);
    let [rowCount, bytes] = [0, 0];
    async function* batches(): AsyncGenerator<Row[]> {
      for await (const chunk of lines) {
        const rows = decodeRows(chunk, columns.length);
        [rowCount, bytes] = [rowCount + rows.length, bytes + chunk.length];
        if (rowCount > limits.rows) throw new AppError('TOO_LARGE', say('import.manyRows', { limit: limits.rows }));
        if (format === 'xlsx') checkFitsExcel(rowCount);
        checkSize('result', bytes, 2 * limits.csvBytes);
        yield rows;
      }
    }
    await writeExport(
      edges.files,
      job,
      columns.map((column) => ({ ...column, header: column.name })),
      batches(),
    );
    return { rowCount, read };
  });

  const profiles = new Map<string, Profile>();
  for (const table of read) profiles.set(table.name, await loadProfile(edges.db, table));
  const checked = withCounts(edges, source, { tables: model.records, profiles, isPlan: query.sql === undefined });
  const shape = await guard(wanted.sql, catalogOf(model.records));
  const isUsed = (column: string): boolean => shape.columns.has(column) || shape.columns.has('*');
  const found = [
    ...(await queryCaveats(wanted.sql, shape, checked)),
    ...[...profiles].flatMap(([name, profile]) => graveProblems(name, profile, isUsed)),
  ];
  return { fileName: `result.${format}`, rowCount, ...exportWarnings(read, found) };
}
