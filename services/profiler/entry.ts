import type { Database } from '../../shared/db/pool.ts';
import { inSnapshot } from '../../shared/db/transaction.ts';
import { createQueueHandler, type QueueHandler } from '../../shared/jobs/queue-handler.ts';
import type { FileLimits } from '../../shared/storage/file-limits.ts';
import type { FileStore } from '../../shared/storage/file-store.ts';
import { computeProfile, publishProfile } from '../../shared/tables/stored-profile.ts';
import { loadTable } from '../../shared/tables/table-record.ts';
import { importFile } from './import-file.ts';

export function createProfiler({
  db,
  files,
  limits,
}: {
  db: Database;
  files: FileStore;
  limits: FileLimits;
}): QueueHandler {
  return createQueueHandler(db, {
    import: (run) => importFile(run, files, limits),
    profile: ({ job, tx, reportProgress }) =>
      inSnapshot(db, async (snapshot) => {
        const table = await loadTable(snapshot, job.input.tableId);
        await publishProfile(tx, table, await computeProfile(snapshot, table, reportProgress));
        return { revision: table.revision };
      }),
  });
}
