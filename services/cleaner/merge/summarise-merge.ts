import type { MergeReport, MergeSummary } from '../../../shared/contracts/cleanings.ts';
import type { ColumnProfile, TableProfile } from '../../../shared/contracts/profile.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';
import { isNumeric } from '../../../shared/contracts/tables.ts';
import type { Transaction } from '../../../shared/db/pool.ts';
import { allRows, firstRow, oneRow } from '../../../shared/db/pool.ts';
import { MAX_SHOWN_LENGTH } from '../../../shared/profile/finding.ts';
import { looksLikeIdentifier } from '../../../shared/profile/identifiers.ts';
import type { TableRecord } from '../../../shared/tables/table-record.ts';
import type { StoredColumn, Version } from '../../../shared/tables/version.ts';
import { physicalColumn, physicalTable } from '../../../shared/tables/version.ts';
import { FAMILY_BY_TYPE } from '../../../shared/values/families.ts';
import { gapBetween, sharedSpan } from './periods.ts';

const MAX_SUMS = 50;
/** A column with more values than this names things rather than kinds of them. */
const MAX_CATEGORIES = 100;
const MAX_SHOWN_VALUES = 20;

/** A table before and after a merge. The candidate's rows above the table's last id are the new file's. */
export interface Comparison {
  tx: Transaction;
  table: TableRecord;
  mode: MergeReport['mode'];
  candidate: Version;
  before: TableProfile;
  after: TableProfile;
}

export interface ComparedColumn {
  stored: StoredColumn;
  before: ColumnProfile;
  after: ColumnProfile;
}

/** Without those that the merge adds. */
export function comparedColumns({ table, candidate, before, after }: Comparison): ComparedColumn[] {
  return candidate.columns.flatMap((stored, position) => {
    const was = before.columns[table.version.columns.findIndex(({ id }) => id === stored.id)];
    return was ? { stored, before: was, after: after.columns[position] as ColumnProfile } : [];
  });
}

export function newRows({ candidate, table }: Comparison): string {
  return `(SELECT * FROM ${physicalTable(candidate.id)} WHERE row_id > ${table.lastRowId}) AS new_rows`;
}

export function amountColumns(comparison: Comparison): ComparedColumn[] {
  return comparedColumns(comparison)
    .filter(({ stored, before }) => (isNumeric(stored.type) || before.numbers) && !looksLikeIdentifier(stored, null))
    .slice(0, MAX_SUMS);
}

export async function summariseMerge(comparison: Comparison): Promise<MergeSummary> {
  const { tx, before, after } = comparison;
  const amounts = amountColumns(comparison);
  const sums = amounts.map(({ stored }) =>
    isNumeric(stored.type) ? `trim_scale(coalesce(sum(${physicalColumn(stored)}), 0))` : 'NULL',
  );
  const added = await oneRow<{ rows: number; sums: Cell[] }>(
    tx,
    `SELECT count(*)::int AS rows, ARRAY[${sums}]::text[] AS sums FROM ${newRows(comparison)}`,
  );
  const sumOf = ({ numbers, type }: ColumnProfile): Cell => numbers?.sum ?? (isNumeric(type) ? '0' : null);
  return {
    rows: { before: before.rowCount, added: added.rows, after: after.rowCount },
    sums: amounts.map(({ stored, before, after }, index) => ({
      column: stored.name,
      unit: stored.unit,
      before: sumOf(before),
      added: added.sums[index] ?? null,
      after: sumOf(after),
    })),
    period: await period(comparison),
    newValues: await newValues(comparison),
  };
}

async function period(comparison: Comparison): Promise<MergeSummary['period']> {
  const { tx, table, mode } = comparison;
  const dated = comparedColumns(comparison).find(
    ({ stored, after }) => FAMILY_BY_TYPE[stored.type] === 'date' && after.range,
  );
  if (!dated) return null;
  const cell = physicalColumn(dated.stored);
  const added = await firstRow<{ min: string; max: string }>(
    tx,
    `SELECT min(${cell})::text, max(${cell})::text FROM ${newRows(comparison)} HAVING count(${cell}) > 0`,
  );
  if (!added) return null;
  const { range: before, distinct } = dated.before;
  const found = { column: dated.stored.name, before, added, gap: null, overlap: null };
  if (!before || mode !== 'append') return found;

  const shared = sharedSpan(before, added);
  if (!shared) return { ...found, gap: gapBetween(before, distinct, added) };
  // A late file may fill a hole between two others.
  const sql = `SELECT FROM ${physicalTable(table.version.id)} WHERE ${cell} BETWEEN $1::timestamp AND $2::timestamp LIMIT 1`;
  return { ...found, overlap: (await firstRow(tx, sql, [shared.min, shared.max])) ? shared : null };
}

async function newValues(comparison: Comparison): Promise<MergeSummary['newValues']> {
  const { tx, table, mode, before: profile } = comparison;
  const found: MergeSummary['newValues'] = [];
  for (const { stored, before, after } of comparedColumns(comparison)) {
    const isCategory = before.apparentType === 'text' && stored.type === 'text' && before.distinct <= MAX_CATEGORIES;
    const repeats = before.distinct > 0 && (before.distinct < profile.rowCount - before.nulls || before.distinct < 10);
    if (!isCategory || stored.isOrigin || !repeats || looksLikeIdentifier(stored, before.topValues[0]?.value ?? null))
      continue;
    if (mode !== 'replace' && after.distinct === before.distinct) continue;

    const cell = physicalColumn(stored);
    const values = await allRows<{ value: string; count: number }>(
      tx,
      `SELECT left(value, ${MAX_SHOWN_LENGTH}) AS value, count(*) OVER ()::int
       FROM (SELECT DISTINCT ${cell} FROM ${newRows(comparison)} WHERE ${cell} IS NOT NULL
         EXCEPT SELECT DISTINCT ${cell} FROM ${physicalTable(table.version.id)}) AS unseen(value)
       ORDER BY 1 LIMIT ${MAX_SHOWN_VALUES}`,
    );
    if (values[0])
      found.push({ column: stored.name, count: values[0].count, values: values.map(({ value }) => value) });
  }
  return found;
}
