import { isDeepStrictEqual } from 'node:util';
import { AppError, notFound } from '../../../shared/contracts/errors.ts';
import type { Combination } from '../../../shared/contracts/imports.ts';
import type { StartedJob } from '../../../shared/contracts/jobs.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { editsInForce } from '../../../shared/tables/later-edits.ts';
import type { LoadedFile } from '../../../shared/tables/lineage.ts';
import { loadLineage } from '../../../shared/tables/lineage.ts';
import type { TableRecord } from '../../../shared/tables/table-record.ts';
import { writableFileTable } from '../accounts/access.ts';
import { roomIn } from '../accounts/quotas.ts';
import type { ApiContext, Viewer } from '../context.ts';
import { startJob } from '../tables/start-jobs.ts';
import { createJob, mergesOf, over } from './create-job.ts';
import { onlyFile } from './import-again.ts';

export async function startCombination(
  api: ApiContext,
  viewer: Viewer,
  table: TableRecord,
  { tableIds, mode, mapping }: Combination,
): Promise<StartedJob> {
  const files: LoadedFile[] = [];
  for (const id of tableIds) {
    const other = await writableFileTable(api.db, viewer, id);
    if (other.sourceId !== table.sourceId) throw notFound('table');
    files.push(await onlyFile(api, other));
    // The table's own recipe runs again on what replaces its rows.
    if ((other.id !== table.id && other.stepCount > 0) || (await editsInForce(api.db, other)).length > 0)
      throw new AppError('INVALID_VALUE', say('append.changedPart', { table: other.name }));
  }
  const [{ uploadId, options, sheet, fileName }] = files as [LoadedFile];
  if (files.some((file) => file.uploadId !== uploadId)) throw new AppError('INVALID_VALUE', say('append.twoUploads'));
  if (files.some((file) => !isDeepStrictEqual(file.options, options)))
    throw new AppError('INVALID_VALUE', say('append.otherOptions'));
  // A file is taken out again by its upload, so none may be in a table twice.
  const isIn = (await loadLineage(api.db, table.version.id)).files.some((file) => file.uploadId === uploadId);
  if (isIn && mode === 'append') throw new AppError('INVALID_VALUE', say('append.loadedBefore', { fileName }));
  const target = {
    mode,
    tableId: table.id,
    mapping,
    sheets: sheet === null ? undefined : files.map((file) => file.sheet ?? ''),
  };
  const input = { uploadId, options, target, room: await roomIn(api.db, api.policy, table.sourceId, 0) };
  return startJob(api, table.sourceId, (tx) =>
    createJob(tx, { kind: 'import', ...over(table), lane: mergesOf(table.id), input }),
  );
}
