import { createHash, createHmac, timingSafeEqual } from 'node:crypto';

/** Every password and signing key comes from the one stage secret, so none needs storing. */
export function deriveSecret(stageSecret: string, purpose: string): string {
  return createHmac('sha256', stageSecret).update(purpose).digest('hex');
}

export function sha256(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

export function isSameSecret(given: string | undefined, expected: string): boolean {
  return timingSafeEqual(sha256(given ?? ''), sha256(expected));
}
