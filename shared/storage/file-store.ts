import type { Readable } from 'node:stream';

export interface UploadForm {
  url: string;
  fields: Record<string, string>;
}

export const UPLOAD_FORM_SECONDS = 3600;
export const DOWNLOAD_LINK_SECONDS = 3600;

export interface FileStore {
  /** A signed form that stores one file of at most `maxBytes` under `key`, and raises a storage event. */
  uploadForm(key: string, maxBytes: number): Promise<UploadForm>;
  downloadUrl(key: string, fileName: string): Promise<string>;
  /** Null if nothing is stored there. */
  size(key: string): Promise<number | null>;
  /** Both ends of `range` are included. */
  read(key: string, range?: { start: number; end: number }): Readable;
  write(key: string, content: Readable): Promise<void>;
  removeAll(prefix: string): Promise<void>;
}

/** Keys hold ids only, so no file name ever reaches a path. */
export function uploadKey(sourceId: string, jobId: string): string {
  return `uploads/${sourceId}/${jobId}`;
}

export function exportKey(sourceId: string, jobId: string): string {
  return `exports/${sourceId}/${jobId}`;
}

export function sourcePrefixes(sourceId: string): string[] {
  return [uploadKey(sourceId, ''), exportKey(sourceId, '')];
}

export function jobIdOf(key: string): string {
  return key.slice(key.lastIndexOf('/') + 1);
}

/** A Content-Disposition header. The four characters that URLs leave alone are not allowed in it. */
export function attachment(fileName: string): string {
  const encoded = encodeURIComponent(fileName).replace(/['()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  return `attachment; filename*=UTF-8''${encoded}`;
}
