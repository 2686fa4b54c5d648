import { Logger } from '@aws-lambda-powertools/logger';
import { AppError } from '../contracts/errors.ts';

export const logger = new Logger({ serviceName: 'tablespeak' });

/** What the user may be told of a failure. A fault's own words go to the log only. */
export function toAppError(error: unknown): AppError {
  if (error instanceof AppError) return error;
  logger.error('Unexpected failure', { stack: error instanceof Error ? error.stack : String(error) });
  return new AppError('INTERNAL', 'Something went wrong on our side. Please try again.', { cause: error });
}
