import type { Explanation } from '../../../shared/contracts/drivers.ts';
import type { QueryResult } from '../../../shared/contracts/queries.ts';
import { isFlaw } from '../../../shared/lineage/query-faults.ts';
import type { Meaning } from '../answers/meaning/meaning.ts';
import { meaningOfNames } from '../answers/meaning/meaning.ts';

/** As rows, so that a model's sentence about it can be checked like any other. The first is the whole. */
export function asResult({ before, after, change, drivers, caveats }: Explanation): {
  result: QueryResult;
  meaning: Meaning;
} {
  const hasMix = drivers.some(({ mix }) => mix !== undefined);
  const figures = ['before', 'after', 'change', ...(hasMix ? ['mix', 'rate'] : [])];
  const result: QueryResult = {
    columns: [
      { name: 'split_by', type: 'text' },
      { name: 'group', type: 'text' },
      ...figures.map((name) => ({ name, type: 'decimal' as const })),
    ],
    rows: [
      [null, 'total', before, after, change, null, null],
      ...drivers.map((one) => [
        `${one.table}.${one.column}`,
        one.value,
        one.before,
        one.after,
        one.change,
        one.mix ?? null,
        one.rate ?? null,
      ]),
    ].map((row) => row.slice(0, 2 + figures.length)),
    truncated: false,
  };
  const meaning = meaningOfNames(result, true);
  const flaw = caveats.find(isFlaw);
  return {
    result,
    meaning: {
      ...meaning,
      columns: meaning.columns.map((column) => ({
        ...column,
        flaw,
        form: column.source === 'change' ? 'difference' : undefined,
      })),
    },
  };
}
