import { AppError } from '../../../shared/contracts/errors.ts';
import type { Fitting, ImportAgain, ImportChange, ImportOptions } from '../../../shared/contracts/imports.ts';
import type { StartedJob } from '../../../shared/contracts/jobs.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { firstRow } from '../../../shared/db/pool.ts';
import type { JobInputs, JobRecord } from '../../../shared/jobs/job.ts';
import type { LoadedFile } from '../../../shared/tables/lineage.ts';
import { loadLineage } from '../../../shared/tables/lineage.ts';
import { checkRevision, type TableRecord } from '../../../shared/tables/table-record.ts';
import { roomIn } from '../accounts/quotas.ts';
import type { ApiContext } from '../context.ts';
import { startJob } from '../tables/start-jobs.ts';
import { createJob, over } from './create-job.ts';

type Input = JobInputs['import'];

function changed(
  { types, ...last }: ImportOptions,
  change: ImportChange | undefined,
): Pick<Input, 'options' | 'keptTypes'> {
  if (change && Object.keys(change).length === 0) return { options: {} };
  // Both say where the header is.
  const place = change && ('titleRows' in change || 'headerLine' in change) && { titleRows: null, headerLine: null };
  const options = Object.entries({ ...last, ...place, ...change }).filter(([, value]) => value !== null);
  return { options: Object.fromEntries(options), keptTypes: change?.types === undefined ? types : undefined };
}

export async function onlyFile(api: ApiContext, table: TableRecord): Promise<LoadedFile> {
  const [file, another] = (await loadLineage(api.db, table.version.id)).files;
  if (!file || another || (file.sheets?.length ?? 0) > 1) throw new AppError('UNSUPPORTED', say('import.severalFiles'));
  return file;
}

async function failedImport(api: ApiContext, jobId: string): Promise<JobRecord<'import'>> {
  const failed = await firstRow<JobRecord<'import'>>(
    api.db,
    `SELECT source_id AS "sourceId", input, is_large AS "isLarge", lane FROM jobs WHERE id = $1 AND kind = 'import' AND status = 'failed'`,
    [jobId],
  );
  if (!failed) throw new AppError('NOT_READY', say('import.notFailed'));
  return failed;
}

export async function startImportAgain(
  api: ApiContext,
  table: TableRecord,
  { revision, options }: ImportAgain,
): Promise<StartedJob> {
  checkRevision(table, revision);
  const file = await onlyFile(api, table);
  const target = { mode: 'again', tableId: table.id, revision, sheet: file.sheet } as const;
  const room = await roomIn(api.db, api.policy, table.sourceId, 0);
  const input = { uploadId: file.uploadId, ...changed(file.options, options), room, target };
  return startJob(api, table.sourceId, (tx) => createJob(tx, { kind: 'import', ...over(table), input }));
}

export async function retryImport(
  api: ApiContext,
  jobId: string,
  { options, ...fitting }: { options?: ImportOptions } & Fitting,
): Promise<StartedJob> {
  const failed = await failedImport(api, jobId);
  const { target } = failed.input;
  const isMerge = target?.mode === 'append' || target?.mode === 'replace';
  const input = {
    ...failed.input,
    options: options ?? failed.input.options,
    target: isMerge ? { ...target, ...fitting } : target,
    room: await roomIn(api.db, api.policy, failed.sourceId, 0),
  };
  return startJob(api, failed.sourceId, (tx) => createJob(tx, { ...failed, kind: 'import', input }));
}

export async function readImportOptions(api: ApiContext, table: TableRecord): Promise<{ options: ImportOptions }> {
  return { options: (await onlyFile(api, table)).options };
}

function startPreview(
  api: ApiContext,
  sourceId: string,
  input: Omit<Input, 'room' | 'target'>,
  sheet?: string | null,
): Promise<StartedJob> {
  const target = { mode: 'preview', sheet } as const;
  return startJob(api, sourceId, (tx) =>
    createJob(tx, { kind: 'import', sourceId, input: { ...input, room: null, target } }),
  );
}

export async function previewImportAgain(
  api: ApiContext,
  table: TableRecord,
  change: ImportChange | undefined,
): Promise<StartedJob> {
  const { uploadId, options, sheet } = await onlyFile(api, table);
  return startPreview(api, table.sourceId, { uploadId, ...changed(options, change) }, sheet);
}

export async function previewRetry(
  api: ApiContext,
  jobId: string,
  change: ImportChange | undefined,
): Promise<StartedJob> {
  const { sourceId, input } = await failedImport(api, jobId);
  return startPreview(api, sourceId, { uploadId: input.uploadId, ...changed(input.options, change) });
}
