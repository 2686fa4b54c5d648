import type { Definition } from '../contracts/derived.ts';
import { compilePlan } from '../plans/compile-plan.ts';
import type { LoadedModel } from '../plans/load-model.ts';
import { resolvePlan } from '../plans/resolve-plan.ts';
import { compareSql } from './compare-sql.ts';
import { lookupSql } from './lookup-sql.ts';
import { type Compiled, tableNamed } from './sides.ts';
import { type Profiles, stackSql } from './stack-sql.ts';

/** A stack goes by the `profiles` of its tables for how they write their numbers. */
export function compileDefinition(
  { sql = '', plan, lookup, compare, stack }: Definition,
  model: LoadedModel,
  profiles: Profiles = new Map(),
): Compiled {
  if (plan) return { sql: compilePlan(resolvePlan(plan, model), model) };
  if (lookup) return lookupSql(lookup, model.records);
  if (compare) return compareSql(compare, model.records);
  if (!stack) return { sql };
  const tables = stack.map(({ table }) => tableNamed(model.records, table));
  return stackSql(tables, profiles);
}
