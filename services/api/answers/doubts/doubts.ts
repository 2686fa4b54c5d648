import type { SourceRecord } from '../../../../shared/accounts/sources.ts';
import type { Caveat } from '../../../../shared/contracts/caveats.ts';
import type { ResultPreview } from '../../../../shared/contracts/result-previews.ts';
import { wholeDivisions } from '../../../../shared/lineage/whole-divisions.ts';
import { withInserted } from '../../../../shared/sql/mend.ts';
import type { ApiContext } from '../../context.ts';
import type { RanQuery } from '../../sql/run-query.ts';
import { misspelledFilters } from './misspelled-filters.ts';
import { wrongJoins } from './wrong-joins.ts';

const MENDS: Partial<Record<Caveat['kind'], string>> = {
  repeated: 'Aggregate each table in a subquery of its own before joining, or filter with EXISTS.',
  currencies: 'No figure from this sum will be shown as checked.',
};

const SLIP_MENDS: Record<string, string> = {
  'caveat.midnight': 'Use < the next day.',
  'caveat.emptyFirst': 'Write DESC NULLS LAST.',
  'caveat.anyRows': 'Remove the inner LIMIT.',
  'caveat.textOrder': 'Remove all but its digits with regexp_replace, and cast it to numeric.',
  'caveat.emptyOperand': 'Use coalesce if an empty cell means 0, and otherwise add IS NOT NULL.',
};

/** Signs that a query which ran is not the one that was meant. They go to the model, which may write it again. */
export async function doubtsAbout(
  api: ApiContext,
  source: SourceRecord,
  ran: RanQuery,
  caveats: readonly Caveat[],
): Promise<Pick<ResultPreview, 'doubts' | 'mendedSql'>> {
  const divisions = wholeDivisions(ran);
  const doubts = [
    ...(divisions.length > 0 ? ['Dividing whole numbers drops the fraction. Multiply by 1.0 first.'] : []),
    ...caveats.flatMap(({ key = '', message }) => (SLIP_MENDS[key] ? `${message} ${SLIP_MENDS[key]}` : [])),
    ...caveats.flatMap(({ kind, message }) => (MENDS[kind] ? `${message} ${MENDS[kind]}` : [])),
    ...(await wrongJoins(api.db, ran)),
    ...(await misspelledFilters(api, source, ran)),
  ];
  return doubts.length > 0 ? { doubts, mendedSql: withInserted(ran.sql, divisions, '* 1.0 ') } : {};
}
