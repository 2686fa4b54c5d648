import { z } from 'zod';

const STATUS_BY_CODE = {
  BAD_REQUEST: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  READ_ONLY: 404,
  REVISION_CONFLICT: 409,
  NOT_READY: 409,
  NOTHING_TO_UNDO: 409,
  NOTHING_TO_REDO: 409,
  TURN_IN_PROGRESS: 409,
  BUSY: 409,
  TOO_LARGE: 413,
  QUOTA_EXCEEDED: 413,
  COLUMN_MISMATCH: 422,
  INVALID_VALUE: 422,
  INVALID_RECIPE: 422,
  INVALID_CHART: 422,
  UNSUPPORTED: 422,
  EMPTY_FILE: 422,
  DAMAGED_FILE: 422,
  MALFORMED_CSV: 422,
  UPLOAD_EXPIRED: 422,
  VALIDATION_ERROR: 422,
  SYNTAX_ERROR: 422,
  UNKNOWN_TABLE: 422,
  UNKNOWN_COLUMN: 422,
  TIMEOUT: 422,
  QUERY_ERROR: 422,
  MODEL_UNAVAILABLE: 422,
  MODEL_ERROR: 422,
  STOPPED: 422,
  RATE_LIMITED: 429,
  BUDGET_EXHAUSTED: 429,
  INTERRUPTED: 500,
  INTERNAL: 500,
} as const;

export type ErrorCode = keyof typeof STATUS_BY_CODE;

export const errorSchema = z.object({
  code: z.enum(Object.keys(STATUS_BY_CODE) as ErrorCode[]),
  message: z.string(),
  /** A failed query with its slip corrected, where there is one sure way to. */
  mendedSql: z.string().optional(),
});
export type CodedError = z.infer<typeof errorSchema>;

export const errorBodySchema = z.object({ error: errorSchema });

/** A failure whose message is written for the user. Any other error is a fault, and is logged, not shown. */
export class AppError extends Error {
  readonly code: ErrorCode;
  /** In seconds. */
  readonly retryAfter: number | undefined;
  readonly mendedSql: string | undefined;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions & { retryAfter?: number; mendedSql?: string }) {
    super(message, options);
    this.name = 'AppError';
    this.code = code;
    this.retryAfter = options?.retryAfter;
    this.mendedSql = options?.mendedSql;
  }

  get status(): (typeof STATUS_BY_CODE)[ErrorCode] {
    return STATUS_BY_CODE[this.code];
  }

  toJSON(): CodedError {
    const { code, message, mendedSql } = this;
    return { code, message, ...(mendedSql && { mendedSql }) };
  }
}

export function notFound(what: string): AppError {
  return new AppError('NOT_FOUND', `That ${what} does not exist.`);
}

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message));
  throw new AppError('BAD_REQUEST', faults.join('; '));
}

/** The body of a JSON reply, or the error that it carries. */
export async function readReply<Body>(response: Response): Promise<Body> {
  if (response.ok) return (await response.json()) as Body;
  const refusal = errorBodySchema.safeParse(await response.json().catch(() => null));
  const retryAfter = Number(response.headers.get('retry-after')) || undefined;
  if (!refusal.success) throw new AppError('INTERNAL', `The server answered with status ${response.status}.`);
  const { code, message, mendedSql } = refusal.data.error;
  throw new AppError(code, message, { retryAfter, mendedSql });
}
