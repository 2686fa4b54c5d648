import { z } from 'zod';
import { errorSchema } from './errors.ts';

export const jobSchema = z.object({
  id: z.uuid(),
  status: z.enum(['waiting', 'running', 'done', 'failed']),
  /** From 0 to 1. */
  progress: z.number(),
  result: z.record(z.string(), z.unknown()).nullable(),
  error: errorSchema.nullable(),
});
export type Job = z.infer<typeof jobSchema>;

export const startedJobSchema = z.object({ jobId: z.uuid() });
export type StartedJob = z.infer<typeof startedJobSchema>;
