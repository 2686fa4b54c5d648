import { sha256 } from '../../../../shared/accounts/secrets.ts';
import type { SourceRecord } from '../../../../shared/accounts/sources.ts';
import type { AcceptedCaveat, Caveat } from '../../../../shared/contracts/caveats.ts';
import { isFlaw } from '../../../../shared/lineage/query-faults.ts';
import type { TableRecord } from '../../../../shared/tables/loaded-table.ts';

const digest = (parts: unknown[]): string => sha256(JSON.stringify(parts)).toString('hex').slice(0, 16);

/** A flaw is accepted in this query, and a count of rows in these rows: another file may bring as many of its own. */
function caveatId(
  caveat: Caveat,
  sql: string,
  read: readonly TableRecord[],
  accepted: readonly AcceptedCaveat[] = [],
): string {
  const { kind, tableId, key, params } = caveat;
  const parts = [tableId, key, params, isFlaw(caveat) && sql];
  // One that was stored with no versions holds for any.
  const plain = digest(parts);
  if ((kind !== 'dirty' && kind !== 'dropped') || accepted.some(({ id }) => id === plain)) return plain;
  const counted = read.filter(({ id, name }) =>
    tableId ? id === tableId : Object.values(params ?? {}).includes(name),
  );
  return digest([...parts, ...counted.map(({ version }) => version.id)]);
}

/** With the ids by which an editor can accept them. Nobody can in the demo. */
export function acceptable(
  caveats: Caveat[],
  source: SourceRecord,
  sql: string,
  read: readonly TableRecord[],
): Caveat[] {
  if (source.kind === 'demo') return caveats;
  return caveats.map((one) => ({ ...one, id: caveatId(one, sql, read, source.acceptedCaveats), sourceId: source.id }));
}
