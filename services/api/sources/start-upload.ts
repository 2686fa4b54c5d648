import type { SourceRecord } from '../../../shared/accounts/sources.ts';
import type { UploadRequest, UploadTicket } from '../../../shared/contracts/sources.ts';
import { createJob } from '../../../shared/jobs/create-job.ts';
import { checkSize } from '../../../shared/storage/file-limits.ts';
import { uploadKey } from '../../../shared/storage/file-store.ts';
import type { ApiContext, Viewer } from '../context.ts';

/** Nothing is queued here: the file's arrival raises the event that starts the job. */
export async function startUpload(
  { db, files, limits }: ApiContext,
  viewer: Viewer,
  source: SourceRecord,
  { fileName, size }: UploadRequest,
): Promise<UploadTicket> {
  if (viewer.isGuest) checkSize("A guest's file", size, limits.guestBytes);
  if (/\.xls[xm]$/i.test(fileName)) checkSize('A workbook', size, limits.xlsxBytes);
  else checkSize('A CSV file', size, limits.csvBytes);

  const job = await createJob(db, { kind: 'import', sourceId: source.id, input: { fileName } });
  return { jobId: job.id, ...(await files.uploadForm(uploadKey(source.id, job.id), size)) };
}
