import { AppError, errorBodySchema } from '../../../shared/contracts/errors.ts';
import type { ImportResult, UploadRequest, UploadTicket } from '../../../shared/contracts/sources.ts';
import { awaitJob, post } from '../api/http.ts';
import { t } from '../language/language.ts';

export const SPREADSHEETS = '.csv,.tsv,.txt,.xlsx,.xlsm,.xlsb,.xls,.ods,.fods,.xml,.htm,.html';

export interface UploadProgress {
  stage: 'waiting' | 'sending' | 'reading';
  fraction: number;
  jobId?: string;
}

export const STAGE_NAMES: Record<UploadProgress['stage'], string> = {
  waiting: t('Waiting to upload', '等待上传'),
  sending: t('Uploading', '正在上传'),
  reading: t('Reading', '正在读取'),
};

/** XMLHttpRequest, because fetch cannot report how much it has sent. */
function postFile({ url, fields }: UploadTicket, file: File, onProgress: (fraction: number) => void): Promise<void> {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  form.append('file', file);
  return new Promise((resolve, reject) => {
    const xhr = new XMLHttpRequest();
    xhr.responseType = 'json';
    xhr.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    xhr.onloadend = () => {
      if (xhr.status >= 200 && xhr.status < 300) return resolve();
      const refusal = errorBodySchema.safeParse(xhr.response).data?.error;
      reject(
        refusal
          ? AppError.from(refusal)
          : new Error(t('The upload did not go through. Please try again.', '上传没有成功，请重试。')),
      );
    };
    xhr.open('POST', url);
    xhr.send(form);
  });
}

export async function uploadFile(
  sourceId: string,
  file: File,
  request: Partial<Pick<UploadRequest, 'tableId' | 'mode' | 'options'>>,
  onProgress: (progress: UploadProgress) => void,
  finish = awaitJob<ImportResult>,
): Promise<ImportResult> {
  const ticket = await post<UploadTicket>(`/sources/${sourceId}/uploads`, {
    fileName: file.name,
    size: file.size,
    ...request,
  });
  await postFile(ticket, file, (fraction) => onProgress({ stage: 'sending', fraction }));
  onProgress({ stage: 'reading', fraction: 0, jobId: ticket.jobId });
  return finish(ticket.jobId, (fraction) => onProgress({ stage: 'reading', fraction }));
}
