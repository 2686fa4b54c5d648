import pg from 'pg';
import type { Removal } from '../../../shared/contracts/cleanings.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';
import type { Transaction } from '../../../shared/db/pool.ts';
import type { ReadOptions } from '../../../shared/tables/read-version.ts';
import { readVersion } from '../../../shared/tables/read-version.ts';
import type { Row, StoredColumn, Version } from '../../../shared/tables/version.ts';
import { physicalColumn } from '../../../shared/tables/version.ts';
import { FAMILY_BY_TYPE } from '../../../shared/values/families.ts';
import { withoutTrailingZeros } from '../../../shared/values/numbers.ts';
import { readTypedValue } from '../../../shared/values/typed-value.ts';
import { Assumptions } from '../assumptions.ts';
import type { RecipeRun } from '../recipe-run.ts';
import type { MergeJob, MergePlan } from './plan.ts';
import { replayOf } from './plan.ts';
import { layOutReplay } from './replay.ts';

const SAMPLED_ROWS = 500;
const HELD_ROWS = 5000;
/** Two, since the user may have changed all of one. */
const SOUGHT_COLUMNS = 2;
const TESTS: (Removal['reason'] | undefined)[] = ['condition', 'missing'];

/** By the places of the table's columns. */
type Cells = Cell[];

async function someRows(snapshot: Transaction, version: Version, options: ReadOptions): Promise<Row[]> {
  const rows: Row[] = [];
  for await (const batch of readVersion(snapshot, version, options)) rows.push(...batch);
  return rows;
}

/** In one spelling for each value, since a workbook drops the zero of 1.50. `places` are those of the table's columns. */
function comparable({ table }: MergeJob, rows: readonly Row[], places: readonly number[]): Cells[] {
  return rows.map(({ cells }) =>
    table.version.columns.map(({ type }, position) => {
      const text = cells[places[position] ?? -1] ?? null;
      if (text === null) return null;
      const value = readTypedValue(text, type, table.locale.timeZone) ?? text;
      return FAMILY_BY_TYPE[type] === 'number' ? withoutTrailingZeros(value) : value;
    }),
  );
}

function placesIn(columns: readonly StoredColumn[], wanted: readonly { id: number | undefined }[]): number[] {
  return wanted.map(({ id }) => columns.findIndex((column) => column.id === id));
}

function throughRecipe(
  job: MergeJob,
  usual: MergePlan,
  arrival: NonNullable<MergePlan['arrival']>,
  rows: Row[],
): RecipeRun {
  const replay = replayOf(job, usual, [arrival]);
  const settings = { ...replay.settings, expectedRows: rows.length };
  for (let assumptions = new Assumptions(); ; ) {
    const { run, inputs } = layOutReplay({ ...replay, settings }, assumptions);
    for (const row of rows) inputs[0]?.push(row);
    const revised = assumptions.revised();
    if (!revised) return run;
    assumptions = revised;
  }
}

/** An export may be sorted or filtered, so a large table's rows are sought by its most telling columns. */
async function rowsLike(job: MergeJob, sought: readonly Cells[]): Promise<Cells[]> {
  const { version } = job.table;
  const distinct = (position: number): number => job.profile.columns[position]?.distinct ?? 0;
  const tests = [...version.columns.entries()]
    .sort(([a], [b]) => distinct(b) - distinct(a))
    .slice(0, SOUGHT_COLUMNS)
    .map(([position, column]) => {
      const cell = column.type === 'decimal' ? `trim_scale(${physicalColumn(column)})` : physicalColumn(column);
      const values = [...new Set(sought.flatMap((cells) => cells[position] ?? []))].map(pg.escapeLiteral);
      return `${cell}::text = ANY (ARRAY[${values}]::text[])`;
    });
  const filter = version.rowCount > HELD_ROWS ? tests.join(' OR ') : undefined;
  return comparable(job, await someRows(job.snapshot, version, { limit: HELD_ROWS, filter }), [
    ...version.columns.keys(),
  ]);
}

/**
 * Tells the table's own export from one of its usual files. A usual file gives the table's rows once it has been through
 * the recipe, and an export has them as it stands. `stagedIds` are the file's columns, by the ids of the table's.
 */
export async function isExport(
  job: MergeJob,
  usual: MergePlan,
  stagedIds: Record<number, number>,
): Promise<'surely' | 'perhaps' | undefined> {
  const { arrival } = usual;
  if (!arrival) return undefined;
  const { columns } = job.table.version;
  const rows = await someRows(job.snapshot, arrival.version, { limit: SAMPLED_ROWS });
  const places = placesIn(
    arrival.version.columns,
    columns.map(({ id }) => ({ id: stagedIds[id] })),
  );
  const run = throughRecipe(job, usual, arrival, rows);
  const results = run.take();
  const written = comparable(job, rows, places);
  const cleaned = comparable(
    job,
    results,
    placesIn(
      run.outcomes.map(({ stored }) => stored),
      columns,
    ),
  );
  const held = await rowsLike(job, [...written, ...cleaned]);

  // A column that the user has rewritten throughout would keep every row from being recognised.
  const known = [...columns.keys()].filter((position) => {
    const values = new Set(held.map((cells) => cells[position]));
    const isKnown = (some: Cells[]): boolean =>
      2 * some.filter((cells) => values.has(cells[position])).length > some.length;
    return places[position] !== -1 && (isKnown(written) || isKnown(cleaned));
  });
  const keyOf = (cells: Cells): string => JSON.stringify(known.map((position) => cells[position]));
  const inTable = new Set(held.map(keyOf));
  const found = (some: Cells[]): number => some.filter((cells) => inTable.has(keyOf(cells))).length;
  // Any file may have rows that the recipe removes and that are like the table's, such as repeats. Only one that
  // fails a test, and yet is in the table whole, says anything.
  const { rowIds, reasons } = run.removals;
  const tested = known.length < columns.length ? [] : rowIds.filter((_, at) => TESTS.includes(reasons[at]));
  const telling = new Set([...results.map(({ id }) => id), ...tested].map((id) => id - arrival.segment.offset));
  if (found(written.filter((_, at) => telling.has(rows[at]?.id ?? 0))) <= found(cleaned)) return undefined;

  const hasNewIds = columns.some(
    ({ name }, position) => job.profile.identifiers.includes(name) && !known.includes(position),
  );
  const isMostlyKnown = 2 * known.length > columns.length && 2 * found(written) >= written.length;
  return isMostlyKnown && !hasNewIds ? 'surely' : 'perhaps';
}
