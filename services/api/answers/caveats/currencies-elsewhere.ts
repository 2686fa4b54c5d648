import { say } from '../../../../shared/contracts/words/say.ts';
import type { Database } from '../../../../shared/db/pool.ts';
import type { Checked } from '../../../../shared/lineage/checked.ts';
import { type Fault, knownColumns, settledBy } from '../../../../shared/lineage/join-faults.ts';
import { placeOf } from '../../../../shared/lineage/stored-faults.ts';
import type { Trace } from '../../../../shared/lineage/trace.ts';
import { listRelationships } from '../../../../shared/relationships/stored.ts';
import {
  currenciesIn,
  currencyColumns,
  isOpenAmount,
  namesCurrencies,
  namesRate,
} from '../../../../shared/tables/currency-columns.ts';
import { loadProfile } from '../../../../shared/tables/stored-profile.ts';

/** An invoice's lines are in its currency, whether or not the query joins the invoices. */
export async function currenciesElsewhere(
  db: Database,
  trace: Trace,
  { counts, tables, profiles }: Checked,
): Promise<Fault[]> {
  const unread = tables.filter(
    ({ name, version }) => !profiles.has(name) && version.columns.some((column) => namesCurrencies(column.name)),
  );
  const sums = trace.takes.flatMap((take) => {
    const amount = take.value.origins.find(({ column }) => isOpenAmount(column));
    if (!amount || take.summary === 'count' || take.value.reads.some(({ column }) => namesRate(column))) return [];
    const saysItself = placeOf(amount, tables)?.column.unit || currencyColumns(profiles.get(amount.table)).length > 0;
    return saysItself ? [] : { take, amount };
  });
  if (unread.length === 0 || sums.length === 0) return [];

  const relationships = await listRelationships(db, tables);
  const faults: Fault[] = [];
  for (const { take, amount } of sums) {
    for (const { from, to } of relationships) {
      const parent = from.table === amount.table && unread.find(({ name }) => name === to.table);
      const by = parent && currencyColumns(await loadProfile(db, parent)).find(({ distinct }) => distinct > 1);
      if (!by) continue;
      const known = knownColumns(trace, amount.rows, await settledBy(trace, counts, take.fixed));
      if (known.includes(from.column)) continue;
      const params = { column: amount.column, table: to.table, by: by.name, currencies: currenciesIn(by) };
      faults.push({ take, caveat: { kind: 'currencies', ...say('caveat.currencyElsewhere', params) } });
    }
  }
  return faults;
}
