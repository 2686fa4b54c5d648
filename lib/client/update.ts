import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { MergeMode } from '../../shared/contracts/imports.ts';
import type { StartedJob } from '../../shared/contracts/jobs.ts';
import type { Source } from '../../shared/contracts/sources.ts';
import type { ExportResult, Table } from '../../shared/contracts/tables.ts';
import { choose, missing } from './choose.ts';
import type { Client } from './client.ts';
import { uploadFiles } from './upload-files.ts';

const POLL_MS = 250;

export interface Update {
  sourceId: string;
  /** In the order in which they go in. */
  files: { table: string; path: string; mode: MergeMode }[];
  exports: { table: string; path: string }[];
}

/** A month's work, unwatched. It stops at the first thing that a person should see, and then exports nothing. */
export async function update(
  client: Client,
  { sourceId, files, exports }: Update,
  tell: (line: string) => void,
): Promise<void> {
  const tablesNow = async (): Promise<Table[]> => (await client.get<Source>(`/api/sources/${sourceId}`)).tables;
  let tables = await tablesNow();
  const tableNamed = (name: string): Table => choose('table', tables, name) ?? missing('table', tables, name);
  for (const { table } of [...files, ...exports]) tableNamed(table);

  for (const { table, path, mode } of files) {
    const batch = { source: sourceId, table, mode, paths: [path], apply: true, stopsAtAnyWarning: true };
    const [outcome] = (await uploadFiles(client, batch, () => {})).files;
    if (outcome?.error) throw new Error(`${path}: ${outcome.error.message}`);
    tell(`${path}: ${table} now has ${outcome?.tables[0]?.rowCount} rows.`);
  }

  for (
    tables = await tablesNow();
    tables.some(({ derived }) => derived?.status === 'stale');
    tables = await tablesNow()
  )
    await sleep(POLL_MS);
  const failed = tables.find(({ derived }) => derived?.status === 'failed');
  if (failed) throw new Error(`${failed.name} could not be refreshed: ${failed.derived?.error?.message}`);

  for (const { table, path } of exports) {
    const { id, rowCount } = tableNamed(table);
    const format = /\.xlsx$/i.test(path) ? 'xlsx' : 'csv';
    const { url, warnings = [] } = await client.finish<ExportResult>(
      (await client.post<StartedJob>(`/api/tables/${id}/exports`, { format })).jobId,
    );
    const response = await fetch(url);
    if (!response.ok || !response.body) throw new Error(`${path} could not be downloaded: status ${response.status}.`);
    // Under another name until it is whole, so that last month's file is not lost to half of this one's.
    const partial = `${path}.part`;
    await pipeline(response.body, createWriteStream(partial))
      .then(() => rename(partial, path))
      .finally(() => rm(partial, { force: true }));
    tell(`${path}: ${rowCount} rows of ${table}.`);
    for (const warning of warnings) tell(`  Note: ${warning}`);
  }
}
