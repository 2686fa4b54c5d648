import type { Definition, DerivedReport } from '../contracts/derived.ts';
import type { Pinned } from '../contracts/plans.ts';

/** A derived table that is to be made, or made again. */
export interface Making {
  tableId: string;
  /** Only for a new one. */
  name?: string;
  /** Null where `sql` is the user's own. */
  definition: Pinned<Definition> | null;
  sql: string;
  quota: number | null;
}

/** A query's rows, stored, and what they were made from. */
export interface StagedResult {
  versionId: string;
  sql: string;
  /** By the id of each table that it read, and its own. */
  revisions: Record<string, number>;
  /** What its source had been taught when it began. */
  taught?: string;
  report: DerivedReport;
}
