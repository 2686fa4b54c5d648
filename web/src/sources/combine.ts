import type { Cleaning, StartedCleaning } from '../../../shared/contracts/cleanings.ts';
import { graveWarnings } from '../../../shared/contracts/cleanings.ts';
import type { Dependents } from '../../../shared/contracts/derived.ts';
import type { StartedJob } from '../../../shared/contracts/jobs.ts';
import type { Table } from '../../../shared/contracts/tables.ts';
import type { Said } from '../../../shared/contracts/words/say.ts';
import { withKeys } from '../../../shared/contracts/words/say.ts';
import { awaitJob, get, post, runJob, send } from '../api/http.ts';
import { t } from '../language/language.ts';
import { mappingAsker } from '../tables/mapping-dialog.tsx';
import type { AlikeTables } from './alike-tables.ts';
import { isUntouched } from './alike-tables.ts';

export interface Combining extends AlikeTables {
  name: string;
}

export interface Combined {
  table: Table;
  /** Of the files that went in. */
  warnings: { fileName: string; said: Said }[];
  /** These are still tables of their own. */
  left: { fileName: string; reason: Said }[];
}

const ORIGINS = { file: t('From file', '来源文件'), sheet: t('From sheet', '来源工作表') };

/**
 * Appends the files of other tables, as the user could one by one, and deletes each once its rows are in. So stopping
 * halfway loses nothing, and counts nothing twice.
 */
export async function combine(
  { target, others, name }: Combining,
  onProgress: (fileName: string, fraction: number) => void,
): Promise<Combined> {
  const path = `/tables/${target.id}`;
  const isNew = isUntouched(target);
  const parts = isNew ? [target, ...others] : others;
  const uploads = [...new Set(parts.map(({ file }) => file?.id))].map((id) =>
    parts.filter(({ file }) => file?.id === id),
  );
  if (name !== target.name) await send('PATCH', path, { name });
  if (isNew) {
    const wanted = { file: uploads.length > 1, sheet: uploads.some(({ length }) => length > 1) };
    const steps = (['file', 'sheet'] as const).flatMap((of) =>
      wanted[of] ? { kind: 'origin', of, name: ORIGINS[of] } : [],
    );
    const { id, jobId } = await post<StartedCleaning>(`${path}/cleanings`, { recipe: { steps } });
    await awaitJob(jobId);
    await runJob(`/cleanings/${id}/apply`);
  }

  const [warnings, left]: [Combined['warnings'], Combined['left']] = [[], []];
  const finishing = mappingAsker();
  for (const [index, tables] of uploads.entries()) {
    const spare = tables.filter((table) => table !== target);
    const fileName = tables[0]?.file?.name ?? '';
    if (spare.length === 0) continue;
    onProgress(fileName, index / uploads.length);
    try {
      const mode = tables.includes(target) ? 'replace' : 'append';
      const { jobId } = await post<StartedJob>(`${path}/combinations`, { mode, tableIds: tables.map(({ id }) => id) });
      const { cleaningId } = await finishing(fileName)(jobId);
      const { merge } = cleaningId ? await get<Cleaning>(`/cleanings/${cleaningId}`) : {};
      const [grave] = merge ? graveWarnings(merge) : [];
      if (grave) throw grave;
      if (merge) await runJob(`/cleanings/${cleaningId}/apply`);
      warnings.push(
        ...(merge ? withKeys(merge.warnings, merge.keyedWarnings) : []).map((said) => ({ fileName, said })),
      );
      for (const { id, name: table } of spare) {
        if ((await get<Dependents>(`/tables/${id}/dependents`)).dependents.length === 0)
          await send('DELETE', `/tables/${id}`);
        else
          warnings.push({
            fileName,
            said: {
              message: t(
                `${table} is kept as well, since other things use it.`,
                `${table} 仍被其他内容使用，所以也保留了。`,
              ),
            },
          });
      }
    } catch (error) {
      left.push({ fileName, reason: error as Said });
    }
  }
  return { table: await get<Table>(path), warnings, left };
}
