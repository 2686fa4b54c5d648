import { sha256 } from '../../../../shared/accounts/secrets.ts';
import type { Caveat } from '../../../../shared/contracts/caveats.ts';
import { isFlaw } from '../../../../shared/lineage/query-faults.ts';
import type { TableRecord } from '../../../../shared/tables/loaded-table.ts';

/** A flaw is accepted in this query, and a count of rows in these rows: another file may bring as many of its own. */
export function caveatId(caveat: Caveat, sql: string, read: readonly TableRecord[]): string {
  const { kind, tableId, key, params } = caveat;
  const counted = kind === 'dirty' || kind === 'dropped' ? read.filter(({ id }) => id === (tableId ?? id)) : [];
  const versions = counted
    .filter(({ name }) => tableId || Object.values(params ?? {}).includes(name))
    .map(({ version }) => version.id);
  return sha256(JSON.stringify([tableId, key, params, isFlaw(caveat) && sql, ...versions]))
    .toString('hex')
    .slice(0, 16);
}
