import { useState } from 'react';
import { errorBodySchema } from '../../../shared/contracts/errors.ts';
import type { ImportResult, UploadTicket } from '../../../shared/contracts/sources.ts';
import { awaitJob, post, request } from '../api/http.ts';
import { refresh } from '../api/queries.ts';

export interface Upload {
  key: string;
  fileName: string;
  stage: 'Uploading' | 'Reading';
  fraction: number;
  error?: Error;
}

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
      if (xhr.status >= 200 && xhr.status < 300) resolve();
      else
        reject(
          new Error(
            errorBodySchema.safeParse(xhr.response).data?.error.message ??
              'The upload did not go through. Please try again.',
          ),
        );
    };
    xhr.open('POST', url);
    xhr.send(form);
  });
}

async function createSource(fileName: string): Promise<string> {
  const name = fileName.replace(/(?<=.)\.\w+$/, '').slice(0, 200);
  return (await post<{ id: string }>('/sources', { name, timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone }))
    .id;
}

export interface Uploaded {
  sourceId: string;
  tableIds: string[];
}

/** Files that are dropped together go into one source, so that they can be joined. It resolves with null if any failed. */
export function useUploads(intoSourceId: string | undefined): {
  uploads: Upload[];
  upload(files: File[]): Promise<Uploaded | null>;
} {
  const [uploads, setUploads] = useState<Upload[]>([]);

  async function uploadOne(source: Promise<string>, file: File): Promise<string[] | null> {
    const key = crypto.randomUUID();
    const update = (change: Partial<Upload>): void =>
      setUploads((all) => all.map((one) => (one.key === key ? { ...one, ...change } : one)));
    setUploads((all) => [...all, { key, fileName: file.name, stage: 'Uploading', fraction: 0 }]);
    try {
      const ticket = await post<UploadTicket>(`/sources/${await source}/uploads`, {
        fileName: file.name,
        size: file.size,
      });
      await postFile(ticket, file, (fraction) => update({ fraction }));
      const { tableIds } = await awaitJob<ImportResult>(ticket.jobId, (fraction) =>
        update({ stage: 'Reading', fraction }),
      );
      await refresh(`/sources/${await source}`);
      setUploads((all) => all.filter((one) => one.key !== key));
      return tableIds;
    } catch (error) {
      update({ error: error as Error });
      return null;
    }
  }

  async function upload(files: File[]): Promise<Uploaded | null> {
    if (!files[0]) return null;
    setUploads((all) => all.filter(({ error }) => !error));
    const source = intoSourceId ? Promise.resolve(intoSourceId) : createSource(files[0].name);
    const results = await Promise.all(files.map((file) => uploadOne(source, file)));
    const sourceId = await source.catch(() => null);
    // A source made for files that all failed would only be clutter.
    if (sourceId && !intoSourceId && results.every((result) => !result))
      await request('DELETE', `/sources/${sourceId}`);
    await refresh('/sources');
    return sourceId && results.every(Boolean) ? { sourceId, tableIds: results.flatMap((ids) => ids ?? []) } : null;
  }

  return { uploads, upload };
}
