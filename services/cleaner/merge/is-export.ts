import type { Transaction } from '../../../shared/db/pool.ts';
import { readVersion } from '../../../shared/tables/read-version.ts';
import type { Row, Version } from '../../../shared/tables/version.ts';
import { Assumptions } from '../assumptions.ts';

import type { MergeJob, MergePlan } from './plan.ts';
import { replayOf } from './plan.ts';
import { layOutReplay } from './replay.ts';

const SAMPLED_ROWS = 500;

async function firstRows(snapshot: Transaction, version: Version, limit: number): Promise<Row[]> {
  const rows: Row[] = [];
  for await (const batch of readVersion(snapshot, version, { limit })) rows.push(...batch);
  return rows;
}

/**
 * Tells the table's own export from one of its usual files, where both have the same headers. Read the usual way, a
 * usual file gives values that the table holds. An export has them already, and reading it so would spoil some.
 */
export async function isExport(job: MergeJob, usual: MergePlan): Promise<boolean> {
  const { snapshot, table } = job;
  if (!usual.arrival) return false;
  const { version } = usual.arrival;
  const rows = await firstRows(snapshot, version, SAMPLED_ROWS);
  const held = await firstRows(snapshot, table.version, 2 * SAMPLED_ROWS);

  let cleaned: Row[] = [];
  const replay = replayOf(job, usual, [usual.arrival]);
  for (let assumptions: Assumptions | null = new Assumptions(); assumptions; assumptions = assumptions.revised()) {
    const { run, inputs } = layOutReplay(
      { ...replay, settings: { ...replay.settings, expectedRows: rows.length } },
      assumptions,
    );
    for (const row of rows) inputs[0]?.push(row);
    cleaned = run.take();
  }

  let [spoiled, mended, known] = [0, 0, 0];
  for (const [position, { id }] of table.version.columns.entries()) {
    const values = new Set(held.map(({ cells }) => cells[position]));
    const written = version.columns.findIndex((column) => column.id === id);
    for (const row of cleaned) {
      const text = rows[row.id - table.lastRowId - 1]?.cells[written] ?? null;
      const [asWritten, asRead] = [values.has(text), values.has(row.cells[position])];
      if (asWritten) known++;
      if (text !== null && asWritten && !asRead) spoiled++;
      if (asRead && !asWritten) mended++;
    }
  }
  return spoiled > 0 && mended === 0 && 2 * known >= cleaned.length * table.version.columns.length;
}
