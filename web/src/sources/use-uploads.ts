import pLimit from 'p-limit';
import { useEffect, useRef, useState } from 'react';
import { AppError } from '../../../shared/contracts/errors.ts';
import type { ImportOptions } from '../../../shared/contracts/imports.ts';
import { request } from '../api/http.ts';
import { refresh } from '../api/queries.ts';
import { createSource } from './create-source.ts';
import { type UploadProgress, uploadFile } from './upload-file.ts';

const inTurn = pLimit(3);

export interface Upload extends UploadProgress {
  file: File;
  options?: ImportOptions;
  error?: Error;
  tableIds?: string[];
}

export interface Uploaded {
  sourceId: string;
  tableIds: string[];
}

interface Uploads {
  uploads: Upload[];
  /** Resolves with null if any file failed. */
  upload(files: File[], options?: ImportOptions): Promise<Uploaded | null>;
}

/** Other settings may help with these. */
export const isMisread = (error: unknown): boolean =>
  error instanceof AppError && ['MALFORMED_CSV', 'INVALID_VALUE'].includes(error.code);

const nameAfter = (file: File): string => file.name.replace(/(?<=.)\.\w+$/, '').slice(0, 200);

/** Files that are dropped together go into one source, so that they can be joined. */
export function useUploads(intoSourceId: string | undefined): Uploads {
  const [uploads, setUploads] = useState<Upload[]>([]);
  /** Where the others went, for a file that is tried again. */
  const homes = useRef(new WeakMap<File, string>());
  const misread = useRef(new WeakSet<File>());

  /** A source with no table is only clutter, but a preview needs its misread files for as long as they are on screen. */
  const [emptySources] = useState(new Set<string>());
  useEffect(() => {
    const remove = (): void => {
      for (const id of emptySources)
        void fetch(`/api/sources/${id}`, { method: 'DELETE', keepalive: true }).then(
          () => refresh('/sources'),
          () => {},
        );
      emptySources.clear();
    };
    addEventListener('pagehide', remove);
    return () => {
      removeEventListener('pagehide', remove);
      remove();
    };
  }, [emptySources]);

  async function uploadOne(source: Promise<string>, file: File, options?: ImportOptions): Promise<string[] | null> {
    const update = (change: Partial<Upload>): void =>
      setUploads((all) => all.map((one) => (one.file === file ? { ...one, ...change } : one)));
    try {
      const sourceId = await source;
      const { tableIds } = await inTurn(() => uploadFile(sourceId, file, { options }, update));
      await refresh(`/sources/${sourceId}`);
      update({ tableIds });
      return tableIds;
    } catch (error) {
      update({ error: error as Error });
      if (isMisread(error)) misread.current.add(file);
      return null;
    }
  }

  async function upload(files: File[], options?: ImportOptions): Promise<Uploaded | null> {
    if (!files[0]) return null;
    const waiting = files.map((file): Upload => ({ file, options, stage: 'waiting', fraction: 0 }));
    const isKept = ({ file, error }: Upload): boolean => (options ? !files.includes(file) : !error);
    setUploads((all) => [...all.filter(isKept), ...waiting]);

    const known = intoSourceId ?? homes.current.get(files[0]);
    const wasEmpty = known !== undefined && emptySources.delete(known);
    const source = known ? Promise.resolve(known) : createSource(nameAfter(files[0]));
    const results = await Promise.all(files.map((file) => uploadOne(source, file, options)));
    const sourceId = await source.catch(() => null);
    if (!sourceId) return null;
    const imported = files.find((_, index) => results[index]);
    const path = `/sources/${sourceId}`;
    const isEmpty = (!known || wasEmpty) && !imported;
    if (isEmpty && !files.some((file) => misread.current.has(file))) await request('DELETE', path);
    else for (const file of files) homes.current.set(file, sourceId);
    if (isEmpty && homes.current.get(files[0]) === sourceId) emptySources.add(sourceId);
    if (!known && imported && imported !== files[0])
      await request('PATCH', path, { name: nameAfter(imported) }).then(() => refresh(path));
    if (!isEmpty) await refresh('/sources');
    return results.every(Boolean) ? { sourceId, tableIds: results.flatMap((ids) => ids ?? []) } : null;
  }

  return { uploads, upload };
}
