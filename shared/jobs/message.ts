import { z } from 'zod';
import { jobIdOf } from '../storage/file-store.ts';

const storageRecord = z.object({ s3: z.object({ object: z.object({ key: z.string() }) }) });

// S3 form-encodes its keys, which changes nothing in an id but may change a slash.
const messageSchema = z
  .union([
    z.object({ jobId: z.string() }).transform(({ jobId }) => [jobId]),
    z
      .object({ Records: z.array(storageRecord) })
      .transform(({ Records }) => Records.map(({ s3 }) => jobIdOf(decodeURIComponent(s3.object.key)))),
    z.object({ Event: z.literal('s3:TestEvent') }).transform((): string[] => []),
  ])
  .pipe(z.array(z.uuid()));

/** The jobs that a message points at, or null if it is none of ours. */
export function jobIdsIn(body: string): string[] | null {
  try {
    return messageSchema.parse(JSON.parse(body));
  } catch {
    return null;
  }
}
