import type { Relationship } from '../../../../shared/contracts/sources.ts';
import type { Database } from '../../../../shared/db/pool.ts';
import { listRelationships } from '../../../../shared/relationships/stored.ts';
import { columnOf } from '../../../../shared/sql/column-of.ts';
import { joinHint } from '../../../../shared/sql/name-hints.ts';
import { equatedColumns } from '../../../../shared/sql/query-shape.ts';
import type { RanQuery } from '../../sql/run-query.ts';

type End = Relationship['from'];

/** Two columns that are known to stand for the rows of different tables. */
export async function wrongJoins(db: Database, ran: RanQuery): Promise<string[]> {
  const joins = equatedColumns(ran.shape).filter(([left, right]) => left.column !== right.column);
  if (joins.length === 0) return [];
  const relationships = await listRelationships(db, ran.tables);
  const spelled = ({ table, column }: End): string => `${table}.${column}`;
  const keysOf = (end: End): Set<string> => {
    const keys = new Set([spelled(end)]);
    for (const key of keys) for (const { from, to } of relationships) if (spelled(from) === key) keys.add(spelled(to));
    return keys;
  };
  const linked = new Set(relationships.flatMap(({ from, to }) => [spelled(from), spelled(to)]));
  return joins.flatMap((pair) => {
    const [left, right] = pair.map((reference) => columnOf(ran, reference));
    if (!left || !right || !linked.has(spelled(left)) || !linked.has(spelled(right))) return [];
    if ([...keysOf(left)].some((key) => keysOf(right).has(key))) return [];
    const hint = joinHint(relationships, [left.table, right.table])?.message ?? '';
    return `${spelled(left)} and ${spelled(right)} identify different things. ${hint}`.trim();
  });
}
