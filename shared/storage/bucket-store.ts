import { Readable } from 'node:stream';
import {
  DeleteObjectsCommand,
  GetObjectCommand,
  ListObjectVersionsCommand,
  type ObjectVersion,
  S3Client,
} from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import { createPresignedPost } from '@aws-sdk/s3-presigned-post';
import { getSignedUrl } from '@aws-sdk/s3-request-presigner';
import {
  attachment,
  DOWNLOAD_LINK_SECONDS,
  type FileStore,
  UPLOAD_FORM_SECONDS,
  type UploadForm,
} from './file-store.ts';

/** A versioned bucket. A form can be posted again until it runs out, so only a key's first version is ever read. */
export class BucketStore implements FileStore {
  private readonly client = new S3Client();
  private readonly bucket: string;
  /** A workbook is read in many ranges, which need not each look its version up. */
  private lastFound: ObjectVersion | undefined;

  constructor(bucket: string) {
    this.bucket = bucket;
  }

  uploadForm(key: string, maxBytes: number): Promise<UploadForm> {
    return createPresignedPost(this.client, {
      Bucket: this.bucket,
      Key: key,
      Conditions: [['content-length-range', 0, maxBytes]],
      Expires: UPLOAD_FORM_SECONDS,
    });
  }

  downloadUrl(key: string, fileName: string): Promise<string> {
    const download = { Bucket: this.bucket, Key: key, ResponseContentDisposition: attachment(fileName) };
    return getSignedUrl(this.client, new GetObjectCommand(download), { expiresIn: DOWNLOAD_LINK_SECONDS });
  }

  async size(key: string): Promise<number | null> {
    return (await this.firstVersion(key))?.Size ?? null;
  }

  read(key: string, range?: { start: number; end: number }): Readable {
    return Readable.from(this.chunks(key, range && `bytes=${range.start}-${range.end}`), { objectMode: false });
  }

  async write(key: string, content: Readable): Promise<void> {
    await new Upload({ client: this.client, params: { Bucket: this.bucket, Key: key, Body: content } }).done();
  }

  async removeAll(prefix: string): Promise<void> {
    this.lastFound = undefined;
    for (let isTruncated = true; isTruncated; ) {
      const page = await this.client.send(new ListObjectVersionsCommand({ Bucket: this.bucket, Prefix: prefix }));
      const objects = [...(page.Versions ?? []), ...(page.DeleteMarkers ?? [])];
      if (objects.length === 0) return;
      const Objects = objects.map(({ Key, VersionId }) => ({ Key, VersionId }));
      const { Errors } = await this.client.send(new DeleteObjectsCommand({ Bucket: this.bucket, Delete: { Objects } }));
      if (Errors?.[0]) throw Object.assign(new Error('S3 kept a file'), { code: Errors[0].Code });
      isTruncated = page.IsTruncated ?? false;
    }
  }

  private async *chunks(key: string, range: string | undefined): AsyncGenerator<Buffer> {
    const version = this.lastFound?.Key === key ? this.lastFound : await this.firstVersion(key);
    const request = { Bucket: this.bucket, Key: key, VersionId: version?.VersionId, Range: range };
    yield* (await this.client.send(new GetObjectCommand(request))).Body as Readable;
  }

  /** S3 lists a key's versions from the newest to the oldest. */
  private async firstVersion(key: string): Promise<ObjectVersion | undefined> {
    let oldest: ObjectVersion | undefined;
    for (let after: object | null = {}; after; ) {
      const list: ListObjectVersionsCommand = new ListObjectVersionsCommand({
        Bucket: this.bucket,
        Prefix: key,
        ...after,
      });
      const page = await this.client.send(list);
      oldest = page.Versions?.findLast(({ Key }) => Key === key) ?? oldest;
      after = page.IsTruncated ? { KeyMarker: page.NextKeyMarker, VersionIdMarker: page.NextVersionIdMarker } : null;
    }
    this.lastFound = oldest;
    return oldest;
  }
}
