import { setTimeout as sleep } from 'node:timers/promises';
import { AppError } from '../../shared/contracts/errors.ts';

/** Waits out a rate limit. A program that works through a list meets one sooner than a person does. */
export async function patiently<Result>(request: () => Promise<Result>): Promise<Result> {
  for (;;) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof AppError) || error.code !== 'RATE_LIMITED') throw error;
      await sleep(1000 * (error.retryAfter ?? 1));
    }
  }
}
