import type { MergeReport } from '../../../shared/contracts/cleanings.ts';
import type { TableProfile } from '../../../shared/contracts/profile.ts';
import type { Keyed } from '../../../shared/contracts/words/say.ts';
import type { FileLimits } from '../../../shared/storage/file-limits.ts';
import type { Lineage } from '../../../shared/tables/lineage.ts';
import { appendedFile } from '../../../shared/tables/lineage.ts';
import type { Origin, Segment } from '../../../shared/tables/origin.ts';
import type { Version } from '../../../shared/tables/version.ts';
import type { CleanerJob } from '../run-pipeline.ts';
import { originOf } from '../table-origin.ts';
import type { Replay } from './replay.ts';
/** What a table is to be made from once a file has joined it, replaced its rows or left it. */
export interface MergePlan {
  mode: MergeReport['mode'];
  /** Without its origin, which only a table with a recipe keeps. */
  lineage: Lineage;
  origin: Origin;
  arrival: { segment: Segment; version: Version } | null;
  /** The earlier rows are read in another way than before. */
  rereads: boolean;
  warnings: Keyed[];
}

export interface MergeJob extends CleanerJob {
  lineage: Lineage;
  profile: TableProfile;
  limits: FileLimits;
  /** Whether it runs as a large job. */
  isLarge: boolean;
}

export function replayOf(
  { table, limits }: MergeJob,
  { lineage, origin, arrival }: MergePlan,
  inputs: Replay['inputs'],
): Replay {
  const { version, lastRowId, lastColumnId } = table;
  return {
    lineage,
    origin,
    inputs,
    columns: version.columns,
    edits: [],
    newSegment: arrival?.segment ?? null,
    settings: {
      limits,
      lastColumnId: Math.max(lastColumnId, ...lineage.columns.map(({ id }) => id)),
      locale: { ...table.locale, decimalMark: lineage.decimalMark },
      expectedRows: inputs.reduce((rows, input) => rows + input.version.rowCount, 0),
      lastRowId: lastRowId + (arrival?.version.rowCount ?? 0),
      reportsAfter: lastRowId,
      files: lineage.files,
      blocks: origin.blocks,
    },
  };
}

export async function planTakeOut(
  { snapshot, table, lineage }: MergeJob,
  uploadId: string | undefined,
): Promise<MergePlan> {
  const { rows } = appendedFile(lineage, uploadId);
  const origin = await originOf(snapshot, table, lineage);
  const segments = origin.segments.flatMap((segment, index): Segment[] => {
    if (segment.offset === rows[0] - 1 && index > 0) return rows[1] >= rows[0] ? [] : [segment];
    const { finished } = segment;
    if (finished?.steps !== 0 || rows[0] > finished.lastRowId) return [segment];
    // It may have been this file that kept a column text. The values that are left will tell.
    const columns = finished.columns.map((column) => {
      const read = lineage.columns.find(({ id }) => id === column.id);
      return column.type === 'text' && read && !read.open ? { ...column, type: read.type } : column;
    });
    return [{ ...segment, finished: { ...finished, columns }, without: [...(segment.without ?? []), rows] }];
  });
  const files = lineage.files.filter((file) => file.uploadId !== uploadId);
  return {
    mode: 'takeOut',
    lineage: { ...lineage, files },
    origin: { ...origin, segments },
    arrival: null,
    rereads: true,
    warnings: [],
  };
}
