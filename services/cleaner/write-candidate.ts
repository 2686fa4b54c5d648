import type { Transaction } from '../../shared/db/pool.ts';
import type { Lineage } from '../../shared/tables/lineage.ts';
import { readVersion } from '../../shared/tables/read-version.ts';
import type { TableRecord } from '../../shared/tables/table-record.ts';
import type { Row, Version } from '../../shared/tables/version.ts';
import { type Pass, writeVersion } from '../../shared/tables/write-version.ts';
import { Assumptions } from './assumptions.ts';
import type { RecipeRun, Removals } from './recipe-run.ts';

const REHEARSED_ROWS = 1000;
const REMOVALS_PER_INSERT = 50_000;

/** A recipe laid out for one pass, and the versions whose rows are to be pushed into it, in order. */
export interface Pipeline {
  run: RecipeRun;
  inputs: { version: Version; push(row: Row): void }[];
}

export interface CandidateJob {
  tx: Transaction;
  snapshot: Transaction;
  table: TableRecord;
  reportProgress(fraction: number): void;
}

/** Runs a pipeline until its assumptions hold, and stores what came out as a new version. */
export async function writeCandidate(
  { tx, snapshot, table, reportProgress }: CandidateJob,
  layOut: (assumptions: Assumptions) => Pipeline,
  lineage: Lineage,
): Promise<{ candidate: Version; run: RecipeRun }> {
  async function* batches({ run, inputs }: Pipeline, limit?: number): AsyncGenerator<Row[]> {
    const total = inputs.reduce((rows, { version }) => rows + version.rowCount, 0);
    for (const { version, push } of inputs) {
      for await (const batch of readVersion(snapshot, version, { limit })) {
        for (const row of batch) push(row);
        run.inputRows += batch.length;
        reportProgress((0.9 * run.inputRows) / Math.max(1, total));
        yield run.take();
      }
    }
  }

  // The first rows usually tell all that there is to learn, which saves reading the whole table twice.
  let assumptions = new Assumptions();
  for (let revised: Assumptions | null = assumptions; revised; revised = assumptions.revised()) {
    assumptions = revised;
    for await (const _rows of batches(layOut(assumptions), REHEARSED_ROWS));
  }

  let run!: RecipeRun;
  const passOn = (assumed: Assumptions): Pass => {
    const pipeline = layOut(assumed);
    run = pipeline.run;
    return {
      columns: run.outcomes.map(({ stored }) => stored),
      locale: table.locale,
      batches: batches(pipeline),
      correction() {
        const revised = assumed.revised();
        return revised && passOn(revised);
      },
    };
  };
  const candidate = await writeVersion(tx, table.id, passOn(assumptions), () => lineage);
  await storeRemovals(tx, candidate, run.removals);
  return { candidate, run };
}

async function storeRemovals(tx: Transaction, candidate: Version, removals: Removals): Promise<void> {
  for (let start = 0; start < removals.rowIds.length; start += REMOVALS_PER_INSERT) {
    const part = <Item>(items: Item[]): Item[] => items.slice(start, start + REMOVALS_PER_INSERT);
    await tx.query(
      `INSERT INTO removed_rows (candidate_id, row_id, reason, duplicate_of)
       SELECT $1, row_id, reason, nullif(duplicate_of, 0)
       FROM unnest($2::bigint[], $3::text[], $4::bigint[]) AS removal(row_id, reason, duplicate_of)`,
      [candidate.id, part(removals.rowIds), part(removals.reasons), part(removals.duplicateOf)],
    );
  }
}
