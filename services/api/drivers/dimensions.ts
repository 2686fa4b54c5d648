import type { PlanField } from '../../../shared/contracts/plans.ts';
import type { Queryable } from '../../../shared/db/pool.ts';
import { pathIfAny } from '../../../shared/plans/join-paths.ts';
import type { LoadedModel } from '../../../shared/plans/load-model.ts';
import type { Leaf } from '../../../shared/plans/resolve-plan.ts';
import { looksLikeIdentifier } from '../../../shared/profile/identifiers.ts';
import { isPeriod } from '../../../shared/relationships/names.ts';
import { loadProfile } from '../../../shared/tables/stored-profile.ts';

const MAX_DIMENSIONS = 12;
const MAX_GROUPS = 500;
const MAX_TABLES = 20;

export type Dimension = Required<Pick<PlanField, 'table' | 'column'>>;

/** The columns to split a measure by, nearest first. Each row is in exactly one of a column's groups, so that they add up. */
export async function dimensionsOf(db: Queryable, model: LoadedModel, leaves: readonly Leaf[]): Promise<Dimension[]> {
  const used = leaves.flatMap(({ column, operand }) => [column, operand?.field.column]);
  const tables = model.records
    .map((table) => ({ table, paths: leaves.map((leaf) => pathIfAny(model.relationships, leaf.table, table.name)) }))
    .filter(({ paths }) => paths.every((path) => path?.every(({ isToOne }) => isToOne)))
    .map(({ table, paths }) => ({ table, steps: paths[0]?.length ?? 0, key: paths[0]?.at(-1)?.enters.column }))
    .sort((a, b) => a.steps - b.steps)
    .slice(0, MAX_TABLES);
  const found: (Dimension & { cost: number })[] = [];
  for (const { table, steps, key } of tables) {
    const { columns } = await loadProfile(db, table);
    for (const column of table.version.columns) {
      const { distinct = 0, nulls = 0, apparentType } = columns.find(({ name }) => name === column.name) ?? {};
      const isKey = model.relationships.some(({ from }) => from.table === table.name && from.column === column.name);
      const isLabel =
        column.type === 'integer'
          ? isKey || looksLikeIdentifier(column, null)
          : apparentType === 'text' || apparentType === 'boolean';
      if (
        !isLabel ||
        column.isOrigin ||
        isPeriod(column) ||
        used.includes(column) ||
        column.name === key ||
        distinct + Math.sign(nulls) < 2 ||
        distinct > MAX_GROUPS
      )
        continue;
      // A name says more than the number that stands for it.
      found.push({
        table: table.name,
        column: column.name,
        cost: steps + Math.log10(distinct) + (isKey || column.type === 'integer' ? 2 : 0),
      });
    }
  }
  return found
    .sort((a, b) => a.cost - b.cost)
    .slice(0, MAX_DIMENSIONS)
    .map(({ table, column }) => ({ table, column }));
}
