import type { MergeReport, MergeSummary } from '../../../shared/contracts/cleanings.ts';
import type { TableProfile } from '../../../shared/contracts/profile.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';
import { isNumeric } from '../../../shared/contracts/tables.ts';
import { shorten } from '../../../shared/contracts/text.ts';
import type { Keyed } from '../../../shared/contracts/words/say.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import type { Transaction } from '../../../shared/db/pool.ts';
import { oneRow } from '../../../shared/db/pool.ts';
import { shown } from '../../../shared/profile/finding.ts';
import { hiddenTotalsIn } from '../../../shared/tables/hidden-totals.ts';
import type { Lineage } from '../../../shared/tables/lineage.ts';
import { candidateRows, countIds } from '../../../shared/tables/patch.ts';
import { clashing, labelOf, unitIn } from '../../../shared/tables/stated-units.ts';
import type { TableRecord } from '../../../shared/tables/table-record.ts';
import type { StoredColumn, Version } from '../../../shared/tables/version.ts';
import { physicalColumn, physicalTable } from '../../../shared/tables/version.ts';
import { FAMILY_BY_TYPE } from '../../../shared/values/families.ts';
import type { ColumnOutcome } from '../final-types.ts';
import type { MergePlan } from './plan.ts';
import type { Comparison } from './summarise-merge.ts';
import { amountColumns, comparedColumns, newRows } from './summarise-merge.ts';
import { repeatedPeriods } from './text-periods.ts';
import type { Merged } from './write-merged.ts';

// Whatever is found here stops a file at a preview.

/** With fewer rows, a table has no usual size of value. */
const TELLING_ROWS = 5;
/** Short of a hundred, which is cents for dollars or 15 for 15%. */
const OTHER_MAGNITUDE = 50;
const SAMPLED_ROWS = 1000;

export interface Outcome extends Comparison {
  /** As it was before. */
  lineage: Lineage;
  plan: MergePlan;
  merged: Merged;
  summary: MergeSummary;
}

type Check = (outcome: Outcome) => Keyed[] | Promise<Keyed[]>;

const when = (condition: unknown, warning: () => Keyed): Keyed[] => (condition ? [warning()] : []);

const loadedBefore: Check = ({ lineage, plan }) => {
  const file = plan.lineage.files.at(-1);
  const same = lineage.files.find(({ sha256, sheet }) => sha256 === file?.sha256 && sheet === file.sheet);
  return same ? [say('append.loadedBefore', { fileName: same.fileName })] : [];
};

/** If these are all the repeats that the profile has gained, no earlier row need be looked at. */
async function repeatsWithin(outcome: Outcome, key: StoredColumn): Promise<number> {
  const cell = physicalColumn(key);
  const sql = `SELECT (count(${cell}) - count(DISTINCT ${cell}))::int AS count FROM ${newRows(outcome)}`;
  return (await oneRow<{ count: number }>(outcome.tx, sql)).count;
}

/** Counts what is left after the recipe, which may already have removed the duplicates. */
const repeats: Check = async (outcome) => {
  const { tx, table, candidate, before, after, summary, merged } = outcome;
  const repeated = after.duplicateRowsOnceClean - before.duplicateRowsOnceClean;
  const key = candidate.columns.find(({ name }) => name === before.identifiers[0]);
  if (key && (!after.identifiers.includes(key.name) || repeated > (await repeatsWithin(outcome, key)))) {
    const cell = physicalColumn(key);
    const rows = await candidateRows(tx, table.version, merged.candidate.id);
    const { count, example } = await oneRow<{ count: number; example: string }>(
      tx,
      `SELECT count(*)::int, min(${cell}::text) AS example FROM ${newRows(outcome)}
       WHERE ${cell} IN (SELECT ${cell} FROM ${rows} AS kept WHERE row_id <= $1)`,
      [table.lastRowId],
    );
    if (count > 0) return [say('append.knownKeys', { count, column: key.name, example: shorten(example, 60) })];
  }
  const usualShare = before.duplicateRowsOnceClean / Math.max(1, before.rowCount);
  return when(repeated > 2 * usualShare * summary.rows.added, () => say('append.repeatedRows', { count: repeated }));
};

const periods: Check = async (outcome) => {
  const { period } = outcome.summary;
  if ((await loadedBefore(outcome)).length > 0) return [];
  if (!period) return repeatedPeriods(outcome, outcome.lineage.columns);
  const { column, gap, overlap } = period;
  return [
    ...(overlap ? [say('append.overlap', { column, from: overlap.min, to: overlap.max })] : []),
    ...(gap ? [say('append.gap', { column, from: gap.min, to: gap.max })] : []),
  ];
};

const types: Check = (outcome) =>
  comparedColumns(outcome).flatMap(({ stored: { id, name: column, type, unit }, before }) => {
    const { unresolved } = outcome.merged.run.outcomes.find(({ stored }) => stored.id === id) as ColumnOutcome;
    const family = FAMILY_BY_TYPE[type];
    const hadValues = before.nulls < outcome.before.rowCount;
    const usual = outcome.table.version.columns.find((other) => other.id === id)?.unit;
    if (type === 'text' && before.type !== 'text') return [say('append.becomesText', { column, ...shown(unresolved) })];
    return [
      ...when(unresolved.count > 0, () => say('append.unread', { column, ...shown(unresolved) })),
      ...(family && before.type === 'text' && hadValues ? [say('append.becomesTyped', { column, family })] : []),
      ...(unit && usual && unit !== usual ? [say('reading.otherUnit', { column, unit, usual })] : []),
      ...(unit && !usual && hadValues ? [say('append.gainsUnit', { column, unit })] : []),
    ];
  });

/** Answers take their unit from the description, so that counts before what the earlier files said. */
const titles: Check = ({ table, lineage, plan }) => {
  const own = unitIn(plan.lineage.files.at(-1)?.description);
  const usual = [table, ...lineage.files].map(({ description }) => unitIn(description)).find(labelOf);
  return usual && clashing([own, usual]).length > 0
    ? [say('append.otherTitle', { unit: labelOf(own), usual: labelOf(usual) })]
    : [];
};

const totals: Check = ({ lineage, merged, before, after }) => {
  const isAskedFor = lineage.steps.some(({ kind }) => kind === 'dropTotals');
  const left = merged.run.removals.reasons.filter((reason) => reason === 'total').length;
  const countIn = (profile: TableProfile): number => profile.totalRows + hiddenTotalsIn(profile);
  const kept = countIn(after) - countIn(before);
  return [
    ...when(left > 0 && !isAskedFor, () => say('append.totalsLeftOut', { count: left })),
    ...when(kept > 0, () => say('append.totalsKept', { count: kept })),
  ];
};

const spellings: Check = ({ summary, after }) =>
  summary.newValues.flatMap(({ column, values }) =>
    (after.columns.find(({ name }) => name === column)?.nearDuplicates ?? []).flatMap(({ spellings }) => {
      const [value, usual] = [true, false].map(
        (isNew) => spellings.find(({ value }) => values.includes(value) === isNew)?.value,
      );
      return value && usual ? [say('append.respelled', { column, value, usual })] : [];
    }),
  );

const magnitudes: Check = async (outcome) => {
  const amounts = amountColumns(outcome).filter(({ stored, before }) => isNumeric(stored.type) && before.numbers);
  if (outcome.before.rowCount < TELLING_ROWS || amounts.length === 0) return [];
  const medians = amounts.map(
    ({ stored }) => `percentile_disc(0.5) WITHIN GROUP (ORDER BY ${physicalColumn(stored)})::text`,
  );
  const { found } = await oneRow<{ found: Cell[] }>(
    outcome.tx,
    `SELECT ARRAY[${medians}] AS found FROM (SELECT * FROM ${newRows(outcome)} LIMIT ${SAMPLED_ROWS}) AS sample`,
  );
  return amounts.flatMap(({ stored, before: { numbers, range } }, index) => {
    const [value, usual] = [Number(found[index]), numbers?.quartiles[1] ?? 0];
    const isOutside = value < Number(range?.min) || value > Number(range?.max);
    const isOther =
      value !== 0 && usual !== 0 && Math.abs(Math.log(Math.abs(value / usual))) >= Math.log(OTHER_MAGNITUDE);
    return when(isOutside && isOther, () =>
      say('append.otherSize', { column: stored.name, value: String(value), usual: String(usual) }),
    );
  });
};

/** One export has expenses below zero, and the next above. */
const signs: Check = async (outcome) => {
  const amounts = amountColumns(outcome).flatMap(({ stored, before: { range, nulls } }) => {
    const usual = Number(range?.min) > 0 ? 1 : Number(range?.max) < 0 ? -1 : 0;
    return isNumeric(stored.type) && usual && outcome.before.rowCount - nulls > 2 ? { stored, usual } : [];
  });
  if (amounts.length === 0) return [];
  const tests = amounts.map(({ stored, usual }) => {
    const cell = physicalColumn(stored);
    return `count(${cell}) > 1 AND bool_and(${cell} ${usual > 0 ? '<' : '>'} 0)`;
  });
  const { found } = await oneRow<{ found: boolean[] }>(
    outcome.tx,
    `SELECT ARRAY[${tests}] AS found FROM (SELECT * FROM ${newRows(outcome)} LIMIT ${SAMPLED_ROWS}) AS sample`,
  );
  return amounts.flatMap(({ stored, usual }, index) =>
    when(found[index], () => say('append.otherSign', { column: stored.name, isNegative: usual > 0 })),
  );
};

const earlierRows: Check = async ({ tx, table, merged, summary: { rows } }) => {
  const removed = rows.before + rows.added - rows.after;
  const changed = merged.changed ? countIds(merged.changed, table.lastRowId) - Math.abs(removed) : 0;
  const edited = removed > 0 ? await editedAndRemoved(tx, table, merged.candidate) : 0;
  return [
    ...when(removed > 0, () => say('append.removesEarlier', { count: removed, edited })),
    ...when(changed > 0, () => say('append.changesEarlier', { count: changed })),
  ];
};

async function editedAndRemoved(tx: Transaction, table: TableRecord, candidate: Version): Promise<number> {
  const edited = `row_id = ANY (ARRAY(SELECT (jsonb_path_query(edit, '$[*] ? (@.kind == "cell").rowId') #>> '{}')::bigint
    FROM events WHERE table_id = $1 AND NOT undone))`;
  const { count } = await oneRow<{ count: number }>(
    tx,
    `SELECT count(*)::int FROM (SELECT row_id FROM ${physicalTable(table.version.id)} WHERE ${edited}
       EXCEPT SELECT row_id FROM ${await candidateRows(tx, table.version, candidate.id)} AS kept WHERE ${edited}) AS gone`,
    [table.id],
  );
  return count;
}

const noRows: Check = ({ plan }) => when(plan.arrival?.version.rowCount === 0, () => say('append.noRows'));

const shrinks: Check = ({ summary: { rows } }) =>
  when(rows.before > 0 && (rows.after === 0 || (rows.before >= 2 * TELLING_ROWS && rows.after < rows.before / 2)), () =>
    say('append.shrinks', { before: rows.before, after: rows.after }),
  );

const CHECKS: Record<MergeReport['mode'], Check[]> = {
  append: [noRows, loadedBefore, repeats, periods, types, titles, totals, magnitudes, signs, spellings, earlierRows],
  replace: [noRows, shrinks, types, titles, totals, magnitudes],
  takeOut: [types],
};

export async function findSurprises(outcome: Outcome): Promise<Keyed[]> {
  const { mode, plan, merged } = outcome;
  const found = [...plan.warnings, ...(plan.arrival ? merged.run.notices(plan.lineage.files.length - 1) : [])];
  for (const check of CHECKS[mode]) found.push(...(await check(outcome)));
  // These say the same, and what follows from it.
  const told = new Set(
    found.flatMap(({ key, params }) =>
      key === 'append.becomesText' || key === 'append.unread' ? [params.column] : [],
    ),
  );
  const wanted = found.filter(({ key, params }) => key !== 'reading.misfits' || !told.has(params.column));
  return [...new Map(wanted.map((warning) => [warning.message, warning])).values()];
}
