import { PassThrough } from 'node:stream';
import { inSnapshot } from '../../shared/db/transaction.ts';
import { createQueueHandler, type QueueHandler } from '../../shared/jobs/queue-handler.ts';
import type { JobEdges } from '../../shared/jobs/revive-jobs.ts';
import { exportKey } from '../../shared/storage/file-store.ts';
import { arrangeRows, countRows } from '../../shared/tables/arrange-rows.ts';
import { readVersion } from '../../shared/tables/read-version.ts';
import { loadTable } from '../../shared/tables/table-record.ts';
import { writeCsv } from './csv.ts';
import { checkFitsExcel, writeXlsx } from './xlsx.ts';

const WRITERS = { csv: writeCsv, xlsx: writeXlsx };

export function createExporter(edges: JobEdges): QueueHandler {
  const { db, files } = edges;
  return createQueueHandler(edges, {
    export: ({ job, reportProgress }) =>
      inSnapshot(db, async (snapshot) => {
        const { tableId, format, arrangement } = job.input;
        const table = await loadTable(snapshot, tableId);
        const { name, revision } = table;
        const arranged = arrangement && (await arrangeRows(snapshot, table, arrangement));
        const rowCount = arranged ? await countRows(snapshot, table, arranged.filter) : table.version.rowCount;
        const version = { ...table.version, rowCount };
        if (format === 'xlsx') checkFitsExcel(version.rowCount);

        const content = new PassThrough();
        const writing = WRITERS[format](
          content,
          version.columns,
          readVersion(snapshot, version, { ...arranged, reportProgress }),
        );
        writing.catch((error: Error) => content.destroy(error));
        await files.write(exportKey(job.sourceId, job.id), content);
        return { fileName: `${name}.${format}`, revision, rowCount: version.rowCount };
      }),
  });
}
