import type { Caveat } from '../contracts/caveats.ts';
import type { Profile } from '../contracts/profile.ts';
import type { Said } from '../contracts/words/say.ts';
import type { TableRecord } from '../tables/table-record.ts';
import type { Fault } from './join-faults.ts';
import { joinFaults } from './join-faults.ts';
import { currencyFaults } from './mixed-currencies.ts';
import type { TableCounts } from './table-counts.ts';
import type { Origin, Trace } from './trace.ts';

/** These make a figure wrong, and not only doubtful. */
export const isFlaw = ({ kind }: Caveat): boolean => kind === 'repeated' || kind === 'currencies';

export interface Checked {
  counts: TableCounts;
  tables: readonly TableRecord[];
  profiles: ReadonlyMap<string, Profile>;
  /** The compiler neither repeats nor drops a row. */
  isPlan: boolean;
}

export async function queryFaults(trace: Trace, { counts, tables, profiles, isPlan }: Checked): Promise<Fault[]> {
  return [
    ...(isPlan ? [] : await joinFaults(trace, counts)),
    ...storedRepeats(trace, tables),
    ...(await currencyFaults(trace, counts, profiles)),
  ];
}

/** Sums and averages of a derived table's column whose values its own join has repeated. */
function storedRepeats({ takes }: Trace, tables: readonly TableRecord[]): Fault[] {
  function repeatOf({ table, column }: Origin): Said | undefined {
    const { derived, version } = tables.find(({ name }) => name === table) ?? {};
    return derived?.repeats[version?.columns.find(({ name }) => name === column)?.id ?? 0];
  }
  return takes.flatMap((take): Fault | [] => {
    const repeats = take.value.origins.map(repeatOf);
    const [said] = repeats;
    return said && take.summary !== 'count' && repeats.every(Boolean)
      ? { take, caveat: { kind: 'repeated', ...said } }
      : [];
  });
}
