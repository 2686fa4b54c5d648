import { inSnapshot } from '../../shared/db/transaction.ts';
import { exportWarnings } from '../../shared/derived/warnings.ts';
import { createQueueHandler, type QueueHandler } from '../../shared/jobs/queue-handler.ts';
import type { JobEdges } from '../../shared/jobs/revive-jobs.ts';
import type { Login } from '../../shared/sql/as-source.ts';
import type { FileLimits } from '../../shared/storage/file-limits.ts';
import { arrangeRows, countRows } from '../../shared/tables/arrange-rows.ts';
import { readVersion } from '../../shared/tables/read-version.ts';
import { loadProfile } from '../../shared/tables/stored-profile.ts';
import { loadTable } from '../../shared/tables/table-record.ts';
import { graveProblems } from './problems.ts';
import { writeExport, writeFile } from './write-export.ts';
import { checkFitsExcel, writeSheets } from './xlsx.ts';

export function createExporter(edges: JobEdges & Login, limits: FileLimits): QueueHandler {
  return createQueueHandler(edges, {
    async export({ job, reportProgress }) {
      const { input } = job;
      if ('sheets' in input) {
        await writeFile(edges.files, job, (out) => writeSheets(out, input.sheets));
        return { fileName: `${input.name}.xlsx` };
      }
      // Loaded on first use: a table's export needs no SQL parser.
      if ('query' in input) return (await import('./export-result.ts')).exportResult(edges, limits, job, input.query);
      return inSnapshot(edges.db, async (snapshot) => {
        const table = await loadTable(snapshot, input.tableId, input.audience);
        const arranged = input.arrangement && (await arrangeRows(snapshot, table, input.arrangement));
        const rowCount = arranged ? await countRows(snapshot, table, arranged.filter) : table.version.rowCount;
        if (input.format === 'xlsx') checkFitsExcel(rowCount);
        const rows = readVersion(snapshot, { ...table.version, rowCount }, { ...arranged, reportProgress });
        await writeExport(edges.files, job, table.version.columns, rows);
        return {
          fileName: `${table.name}.${input.format}`,
          revision: table.revision,
          rowCount,
          ...exportWarnings([table], graveProblems(table.name, await loadProfile(snapshot, table))),
        };
      });
    },
  });
}
