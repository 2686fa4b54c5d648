import { AppError } from '../contracts/errors.ts';
import type { NewMetric } from '../contracts/metrics.ts';
import type { Relationship } from '../contracts/sources.ts';
import type { Column } from '../contracts/tables.ts';
import { shorten } from '../contracts/text.ts';
import type { Keyed } from '../contracts/words/say.ts';
import { say } from '../contracts/words/say.ts';
/** All that compiling a plan knows of a source. */
export interface SourceModel {
  tables: readonly ModelTable[];
  relationships: readonly Relationship[];
  metrics: readonly NewMetric[];
  timeZone: string;
}

export interface ModelTable {
  name: string;
  columns: readonly Column[];
}

export function refusePlan(said: Keyed): never {
  throw new AppError('INVALID_PLAN', said);
}

export function tableIn({ tables }: SourceModel, table: string): ModelTable {
  const found = tables.find(({ name }) => name === table);
  if (found) return found;
  throw new AppError(
    'UNKNOWN_TABLE',
    say('plan.noTable', { table, tables: shorten(tables.map(({ name }) => name).join(', '), 1000) }),
  );
}

export function columnIn(model: SourceModel, table: string, column: string): Column {
  const found = tableIn(model, table).columns.find(({ name }) => name === column);
  if (found) return found;
  throw new AppError('UNKNOWN_COLUMN', say('table.noColumn', { table, column }));
}
