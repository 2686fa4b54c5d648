import { storageUsed } from '../../../shared/accounts/storage-used.ts';
import { AppError } from '../../../shared/contracts/errors.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { oneRow, type Queryable } from '../../../shared/db/pool.ts';
import { checkRoom } from '../../../shared/storage/file-limits.ts';
import type { ApiContext, Viewer } from '../context.ts';
import type { Policy } from './policy.ts';

export function quotaOf(policy: Policy, viewer: Viewer): Policy['guestQuota'] {
  return viewer.isGuest ? policy.guestQuota : policy.accountQuota;
}

/** Returns how much room would be left after `bytes` more, or null if there is no quota. */
export async function roomAfter(db: Queryable, policy: Policy, viewer: Viewer, bytes: number): Promise<number | null> {
  const quota = quotaOf(policy, viewer);
  if (!quota) return null;
  const room = quota.bytes - (await storageUsed(db, viewer.id));
  checkRoom(bytes, room);
  return room - bytes;
}

export async function checkSourceCount({ db, policy }: ApiContext, viewer: Viewer): Promise<void> {
  const limit = quotaOf(policy, viewer)?.sources ?? Number.POSITIVE_INFINITY;
  const { count } = await oneRow<{ count: number }>(db, 'SELECT count(*)::int FROM sources WHERE owner_id = $1', [
    viewer.id,
  ]);
  if (count >= limit) throw new AppError('QUOTA_EXCEEDED', say('quota.sources', { limit }));
}
