import { AppError } from '../../../shared/contracts/errors.ts';
import { say } from '../../../shared/contracts/words/say.ts';

/** A parser gathers a run of text whole, so one that never ends must be stopped from outside. */
export const MAX_TEXT_RUN = 16 * 1024 * 1024;

export const damaged = (cause?: unknown): AppError => new AppError('DAMAGED_FILE', say('workbook.damaged'), { cause });
export const encrypted = (): AppError => new AppError('UNSUPPORTED', say('workbook.encrypted'));
export const otherDocument = (): AppError => new AppError('UNSUPPORTED', say('workbook.otherZip'));
export const tooMuchText = (): AppError => new AppError('TOO_LARGE', say('workbook.longRow'));
export const tooMany = (): AppError => new AppError('TOO_LARGE', say('workbook.manyStyles'));

/** A failure of the file store carries a system call or an HTTP status, and says nothing of the workbook. */
export function explain(error: unknown): unknown {
  const isOurs = error instanceof AppError || (error instanceof Error && ('syscall' in error || '$metadata' in error));
  return isOurs ? error : damaged(error);
}

/** Each piece that is joined to a string costs about 32 bytes of its own. */
export const sizeInMemory = (text: string): number => text.length + 32;
