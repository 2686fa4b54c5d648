import { AppError } from '../../../shared/contracts/errors.ts';
import { shorten } from '../../../shared/contracts/text.ts';

/** A refusal of the credentials is put in our own words, since providers quote part of the key in theirs. */
export function modelFailure(label: string, status: number | undefined, detail: string): AppError {
  if (status === 401 || status === 403) {
    return new AppError(
      'MODEL_UNAVAILABLE',
      `${label} refused the credentials or the model. Check them in the server's settings.`,
    );
  }
  if (status === 429)
    return new AppError('MODEL_UNAVAILABLE', `${label} is over its rate limit or quota. Try again in a minute.`);
  return new AppError('MODEL_ERROR', `${label} failed: ${shorten(detail, 400)}`);
}

/** Half an answer must not pass for a whole one. */
export function unfinishedReply(label: string, ranOutOfTokens: boolean): AppError {
  return modelFailure(
    label,
    undefined,
    ranOutOfTokens ? 'its answer ran past the length limit.' : 'its reply broke off.',
  );
}
