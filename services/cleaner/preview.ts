import type { Impact } from '../../shared/contracts/cleanings.ts';
import type { TableProfile } from '../../shared/contracts/profile.ts';
import type { Recipe } from '../../shared/contracts/recipes.ts';
import type { Transaction } from '../../shared/db/pool.ts';
import { computeProfile, loadProfile, publishProfile } from '../../shared/tables/stored-profile.ts';
import { lockTable, type TableRecord } from '../../shared/tables/table-record.ts';
import { trashUnusedVersions } from '../../shared/tables/trash-unused-versions.ts';
import type { Version } from '../../shared/tables/version.ts';

interface Preview {
  /** As it was read, with its profile then. */
  table: TableRecord;
  before: TableProfile;
  recipe: Recipe;
  candidate: Version;
  impact: Impact;
}

export function currentProfile(snapshot: Transaction, table: TableRecord): Promise<TableProfile> {
  return table.profileStatus === 'fresh' ? loadProfile(snapshot, table) : computeProfile(snapshot, table);
}

export async function savePreview(
  tx: Transaction,
  cleaningId: string,
  { table, before, recipe, candidate, impact }: Preview,
): Promise<void> {
  await lockTable(tx, table.id);
  if (table.profileStatus !== 'fresh') await publishProfile(tx, table, before);
  await tx.query(
    `UPDATE cleanings SET recipe = $2, impact = $3, base_revision = $4, candidate_id = $5, previewed_at = clock_timestamp() WHERE id = $1`,
    [cleaningId, recipe, impact, table.revision, candidate.id],
  );
  await trashUnusedVersions(tx, table.id);
}
