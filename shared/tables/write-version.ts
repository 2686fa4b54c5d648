import type { TableProfile } from '../contracts/profile.ts';
import type { Transaction } from '../db/pool.ts';
import { BackgroundProfiler } from '../profile/background-profiler.ts';
import type { Profiled } from '../profile/table-profiler.ts';
import { withHiddenTotals } from './hidden-totals.ts';
import type { Lineage } from './lineage.ts';
import type { IdRange } from './origin.ts';
import { heapsOf, storedBytes } from './physical.ts';
import type { StoredSketches } from './sketches.ts';
import { writeSketch } from './sketches.ts';
import type { Version } from './version.ts';
import type { Pass, WrittenRows } from './write-rows.ts';
import { writePass } from './write-rows.ts';

/** Samples 9,000 rows instead of 30,000. With no index to choose, the planner needs no more. */
const STATISTICS_TARGET = 30;

export interface Description {
  lineage: Lineage;
  /** Missing for a file that is only staged. */
  profile?: TableProfile;
  sketches?: StoredSketches;
  patch?: IdRange[];
}

/** Streams rows into a new physical table, profiling them on the way. `describe` is asked once they have all been read. */
export async function writeVersion(
  tx: Transaction,
  tableId: string,
  pass: Pass,
  describe: (written: WrittenRows) => Promise<Description>,
): Promise<Version> {
  const profiler = new BackgroundProfiler(pass.columns, pass.locale);
  const profiled = await writeAndProfile(tx, pass, profiler).finally(() => profiler.close());
  if ('corrected' in profiled) return writeVersion(tx, tableId, profiled.corrected, describe);

  const { written, profile, sketch } = profiled;
  const { lineage, sketches } = await describe(written);
  const stored = await writeSketch(tx, tableId, sketch);
  return addVersion(tx, tableId, written, { lineage, profile, sketches: { ...sketches, profile: stored } });
}

async function writeAndProfile(
  tx: Transaction,
  pass: Pass,
  profiler: BackgroundProfiler,
): Promise<(Profiled & { written: WrittenRows }) | { corrected: Pass }> {
  const written = await writePass(tx, pass, (bytes) => profiler.add(bytes));
  if ('corrected' in written) return written;
  const [, profiled] = await Promise.all([indexRows(tx, written.id), profiler.finish()]);
  return { written, ...profiled };
}

export async function indexRows(tx: Transaction, versionId: string): Promise<void> {
  for (const heap of await heapsOf(tx, versionId)) {
    await tx.query(
      `ALTER TABLE ${heap} ADD PRIMARY KEY (row_id); SET LOCAL default_statistics_target = ${STATISTICS_TARGET}; ANALYZE ${heap}`,
    );
  }
}

export async function addVersion(
  tx: Transaction,
  tableId: string,
  { id, columns, rowCount }: WrittenRows,
  { lineage, profile, sketches, patch }: Description,
): Promise<Version> {
  const bytes = await storedBytes(tx, id);
  const told = profile ? withHiddenTotals(profile, lineage.totalIds?.length ?? 0) : {};
  await tx.query(
    `INSERT INTO versions (id, table_id, columns, row_count, profile, lineage, sketches, patch, bytes)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
    [id, tableId, JSON.stringify(columns), rowCount, told, lineage, sketches ?? {}, JSON.stringify(patch), bytes],
  );
  return { id, columns, rowCount, bytes };
}
