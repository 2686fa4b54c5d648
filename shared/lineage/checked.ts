import type { Profile } from '../contracts/profile.ts';
import type { TableRecord } from '../tables/table-record.ts';
import type { TableCounts } from './table-counts.ts';

/** What a query is checked against. */
export interface Checked {
  counts: TableCounts;
  tables: readonly TableRecord[];
  profiles: ReadonlyMap<string, Profile>;
  /** The compiler neither repeats nor drops a row. */
  isPlan: boolean;
}
