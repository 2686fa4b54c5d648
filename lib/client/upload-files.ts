import { existsSync, openAsBlob } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, parse } from 'node:path';
import pLimit from 'p-limit';
import type { Cleaning, Impact, StartedCleaning } from '../../shared/contracts/cleanings.ts';
import { graveWarnings } from '../../shared/contracts/cleanings.ts';
import { AppError, type CodedError } from '../../shared/contracts/errors.ts';
import type { MergeMode } from '../../shared/contracts/imports.ts';
import { parseInput } from '../../shared/contracts/input.ts';
import type { StartedJob } from '../../shared/contracts/jobs.ts';
import type { RecipeList } from '../../shared/contracts/recipes.ts';
import { type Recipe, recipeSchema } from '../../shared/contracts/recipes.ts';
import type { Created, ImportResult, Source } from '../../shared/contracts/sources.ts';
import type { Table } from '../../shared/contracts/tables.ts';
import { say, sentencesOf, withKeys } from '../../shared/contracts/words/say.ts';
import { choose, listSources, missing } from './choose.ts';
import type { Client } from './client.ts';
import { patiently } from './patiently.ts';

const FILES_AT_ONCE = 4;

export interface Batch {
  paths: string[];
  /** A name or an id, as are `table` and `recipe`. A new name makes a new source. */
  source?: string;
  table?: string;
  mode: MergeMode;
  /** May also be the path of an exported recipe. */
  recipe?: string;
  apply: boolean;
  /** And not only at a grave one. */
  stopsAtAnyWarning?: boolean;
}

export interface FileOutcome {
  file: string;
  tables: Pick<Table, 'id' | 'name' | 'rowCount'>[];
  cleanings: (Pick<Cleaning, 'id' | 'tableId'> & { applied: boolean; impact: Impact | null; warnings: string[] })[];
  error: CodedError | null;
}

export type Progress = (file: string, doing: string) => void;

/** A file that fails holds up no other. */
export async function uploadFiles(
  client: Client,
  batch: Batch,
  tell: Progress,
): Promise<{ sourceId: string; files: FileOutcome[] }> {
  const recipe = batch.recipe === undefined ? undefined : await findRecipe(client, batch.recipe);
  const source = await client.get<Source>(`/api/sources/${await findSource(client, batch)}`);
  const table =
    batch.table === undefined
      ? undefined
      : (choose('table', source.tables, batch.table) ?? missing('table', source.tables, batch.table));

  const load = async (outcome: FileOutcome): Promise<void> => {
    const { file } = outcome;
    const finish = <Result>(doing: string, jobId: string): Promise<Result> =>
      client.finish(jobId, (progress) => tell(file, `${doing} ${Math.floor(10 * progress) * 10}%`));
    const review = async (id: string): Promise<void> => {
      const { tableId, impact, merge } = await client.get<Cleaning>(`/api/cleanings/${id}`);
      const cleaning = {
        id,
        tableId,
        impact,
        applied: false,
        warnings: merge?.warnings ?? sentencesOf(impact?.notices ?? []),
      };
      outcome.cleanings.push(cleaning);
      if (!batch.apply) return;
      // Nobody is watching, and a file that is loaded twice doubles every sum.
      const grave = !merge
        ? []
        : batch.stopsAtAnyWarning
          ? withKeys(merge.warnings, merge.keyedWarnings)
          : graveWarnings(merge);
      if (grave.length > 0) throw new AppError('NOT_READY', say('command.review', { warnings: grave }));
      await finish('applying', (await client.post<StartedJob>(`/api/cleanings/${id}/apply`)).jobId);
      cleaning.applied = true;
    };

    if (!(await stat(file)).isFile()) throw new AppError('BAD_REQUEST', say('command.notAFile'));
    tell(file, 'sending');
    const content = await openAsBlob(file);
    const target = table && { tableId: table.id, mode: batch.mode };
    const jobId = await patiently(() => client.upload(source.id, basename(file), content, target));
    const { tableIds, cleaningId } = await finish<ImportResult>('importing', jobId);
    try {
      if (cleaningId) await review(cleaningId);
      for (const id of recipe ? tableIds : []) {
        const preview = await patiently(() => client.post<StartedCleaning>(`/api/tables/${id}/cleanings`, { recipe }));
        await finish('cleaning', preview.jobId);
        await review(preview.id);
      }
    } finally {
      for (const id of tableIds) {
        const { name, rowCount } = await client.get<Table>(`/api/tables/${id}`);
        outcome.tables.push({ id, name, rowCount });
      }
    }
  };

  // Each file for one table builds on the one before it.
  const inTurn = pLimit(table ? 1 : FILES_AT_ONCE);
  const attempt = async (file: string): Promise<FileOutcome> => {
    const outcome: FileOutcome = { file, tables: [], cleanings: [], error: null };
    await load(outcome).catch((error: Error) => {
      outcome.error = error instanceof AppError ? error.toJSON() : { code: 'BAD_REQUEST', message: error.message };
    });
    tell(file, outcome.error ? 'failed' : 'done');
    return outcome;
  };
  return { sourceId: source.id, files: await Promise.all(batch.paths.map((file) => inTurn(attempt, file))) };
}

async function findSource(client: Client, { source, table, paths: [first = ''] }: Batch): Promise<string> {
  const sources = await listSources(client);
  // Only a token that is limited to one source does not see the demo.
  if (source === undefined && sources.length === 1 && sources[0]?.kind === 'upload') return sources[0].id;
  const found = source === undefined ? undefined : choose('source', sources, source);
  if (found) return found.id;
  if (table !== undefined) missing('source', sources, source ?? 'named with --source');
  const timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return (await client.post<Created>('/api/sources', { name: source ?? parse(first).name, timeZone })).id;
}

async function findRecipe(client: Client, wanted: string): Promise<Recipe> {
  if (wanted.endsWith('.json') && existsSync(wanted)) {
    return parseInput(recipeSchema, JSON.parse(new TextDecoder().decode(await readFile(wanted))));
  }
  const { recipes } = await client.get<RecipeList>('/api/recipes');
  return client.get(`/api/recipes/${(choose('recipe', recipes, wanted) ?? missing('recipe', recipes, wanted)).id}`);
}
