import type { DerivedReport } from '../../../shared/contracts/derived.ts';
import type { Profile, TableProfile } from '../../../shared/contracts/profile.ts';
import { isNumeric } from '../../../shared/contracts/tables.ts';
import { type Said, say } from '../../../shared/contracts/words/say.ts';
import { allRows, oneRow, type Transaction } from '../../../shared/db/pool.ts';
import type { Compiled } from '../../../shared/derived/sides.ts';
import { isOfAddedColumn } from '../../../shared/profile/added-columns.ts';
import type { QueryShape } from '../../../shared/sql/query-shape.ts';
import { isHiddenTotals } from '../../../shared/tables/hidden-totals.ts';
import { unworkedColumns } from '../../../shared/tables/later-edits.ts';
import type { TableRecord } from '../../../shared/tables/table-record.ts';
import { physicalColumn, physicalTable, type StoredColumn, type Version } from '../../../shared/tables/version.ts';
import { copiedUnits, misreadings } from './carried-units.ts';

const MAX_NOTES = 8;

const eachOnce = (all: Said[]): Said[] =>
  [...new Map(all.map((said) => [said.message, said])).values()].slice(0, MAX_NOTES);

/** A product that is listed, but has no price yet, is matched and still missing from the sum. */
async function emptyFinds(
  tx: Transaction,
  { id, columns }: Pick<Version, 'id' | 'columns'>,
  { brought }: Compiled,
): Promise<Said[]> {
  const [match] = columns;
  const amounts = columns.filter(({ type }, place) => brought?.places.includes(place) && isNumeric(type));
  if (!brought || !match || amounts.length === 0) return [];
  const { counts } = await oneRow<{ counts: number[] }>(
    tx,
    `SELECT ARRAY[${amounts.map((column) => `count(*) - count(${physicalColumn(column)})`)}]::int[] AS counts
     FROM ${physicalTable(id)} WHERE ${physicalColumn(match)} = $1`,
    [brought.match],
  );
  return amounts.flatMap(({ name: column }, place) =>
    counts[place] ? say('derived.foundEmpty', { table: brought.table.name, column, count: counts[place] }) : [],
  );
}

/** A sum hides the faults of the rows that went into it, so those are handed on. */
export async function reportOn(
  tx: Transaction,
  { id, columns, rowCount }: Version,
  compiled: Compiled,
  {
    inputs,
    profiles,
    shape,
    profile,
  }: {
    inputs: readonly TableRecord[];
    profiles: ReadonlyMap<string, Profile>;
    shape: QueryShape;
    profile: TableProfile;
  },
  faults: Omit<DerivedReport, 'tally'>,
): Promise<DerivedReport> {
  const cell = (place: number): string => physicalColumn(columns[place] as StoredColumn);
  const tally = compiled.summed
    ? await allRows<DerivedReport['tally'][number]>(
        tx,
        `SELECT ${cell(0)} AS match, count(*)::int AS rows, ARRAY[${compiled.summed.map((place) => `sum(${cell(place)})`)}]::text[] AS sums
         FROM ${physicalTable(id)} GROUP BY 1 ORDER BY min(row_id)`,
      )
    : [];
  const notes: Said[] = compiled.notes?.((match) => tally.find((one) => one.match === match)?.rows ?? 0) ?? [];
  notes.push(...(await emptyFinds(tx, { id, columns }, compiled)));
  const misread = misreadings(columns, profile, compiled, { inputs, profiles });
  const rowUnits = compiled.columns ? copiedUnits(columns, compiled, { inputs, profiles }) : faults.rowUnits;
  const mixed = compiled.summed?.map((place) => rowUnits?.[columns[place]?.id ?? 0]).find(Boolean);
  if (mixed) {
    for (const one of tally) one.sums = [];
    notes.push(say('derived.noSums', { currencies: mixed.units }));
  }
  notes.push(...Object.values(misread), ...faults.notes);
  for (const input of inputs) {
    const { problems = [] } = profiles.get(input.name) ?? {};
    // Rows that are only passed on show their faults in this table's own profile, but for totals that are disguised or moved.
    const isReordered = compiled.summed && input.name === (compiled.brought?.other ?? input.name);
    // Nor do its blocks and struck-out rows show once their columns are left behind, or stand under another header.
    const losesColumns = compiled.summed && input.name !== compiled.brought?.other;
    const hidden = compiled.columns
      ? problems.filter(
          (problem) =>
            isHiddenTotals(problem) ||
            (isReordered && problem.kind === 'totalRows') ||
            (losesColumns && isOfAddedColumn(problem)),
        )
      : problems;
    for (const { kind, column, severity, message, key, params } of hidden) {
      const isSummedUp =
        column !== null && rowCount < input.version.rowCount && shape.columns.has(column) && kind !== 'mostlyEmpty';
      if (isSummedUp || (column === null && severity === 'high'))
        notes.push(say('caveat.inTable', { table: input.name, problem: { message, key, params } }));
    }
    notes.push(...(input.derived?.notes ?? []));
  }
  const unworked: Said[] = [];
  for (const input of inputs)
    unworked.push(
      ...(await unworkedColumns(tx, input))
        .filter(({ column }) => shape.columns.has(column) || shape.columns.has('*'))
        .map(({ said }) => said),
    );
  const flaws = [...faults.flaws, ...unworked, ...inputs.flatMap(({ derived }) => derived?.flaws ?? [])];
  return {
    tally,
    repeats: { ...faults.repeats, ...misread },
    rowUnits,
    flaws: eachOnce(flaws),
    notes: eachOnce(notes),
  };
}
