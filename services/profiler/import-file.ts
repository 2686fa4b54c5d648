import type { ImportOptions } from '../../shared/contracts/imports.ts';
import type { JobRun } from '../../shared/jobs/run-job.ts';
import type { FileLimits } from '../../shared/storage/file-limits.ts';
import type { FileStore } from '../../shared/storage/file-store.ts';
import { importAgain, importAsNewTables } from './import-targets.ts';
import { type OpenedUpload, openUpload } from './open-upload.ts';
import { previewImport } from './preview-import.ts';
import { stageFile } from './staging/stage-file.ts';

export async function importFile(run: JobRun<'import'>, files: FileStore, limits: FileLimits): Promise<object> {
  const { target, options } = run.job.input;
  const open = (chosen: ImportOptions): Promise<OpenedUpload> => openUpload(run, files, limits, chosen);
  if (!target) return importAsNewTables(run, await open(options));
  if (target.mode === 'preview') return previewImport(() => open(options), target.sheet);
  return target.mode === 'again' ? importAgain(run, await open(options), target) : stageFile(run, open, target);
}
