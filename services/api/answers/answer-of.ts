import type { SourceRecord } from '../../../shared/accounts/sources.ts';
import type { Answer } from '../../../shared/contracts/queries.ts';
import type { Language } from '../../../shared/contracts/words/say.ts';
import { listRelationships } from '../../../shared/relationships/stored.ts';
import type { ApiContext } from '../context.ts';
import { nearestPlan } from '../plans/nearest-plan.ts';
import { inBoth } from '../plans/present-plan.ts';
import type { RanQuery } from '../sql/run-query.ts';
import { profilesOf } from './caveats/data-caveats.ts';
import { examine } from './caveats/examine.ts';
import type { ColumnMeaning, Meaning } from './meaning/meaning.ts';
import { readSql } from './reading/read-sql.ts';
/** A query's rows, with what it means and what to beware of. */
export async function answerOf(
  api: ApiContext,
  source: SourceRecord,
  ran: RanQuery,
  language: Language,
): Promise<Answer> {
  return (await examinedAnswer(api, source, ran, language)).answer;
}

export async function examinedAnswer(
  api: ApiContext,
  source: SourceRecord,
  ran: RanQuery,
  language: Language,
): Promise<{ answer: Answer; meaning: Meaning }> {
  const tables = ran.tables.map(({ name, version }) => ({ name, columns: version.columns }));
  let isReadingComplete = true;
  const readings = inBoth((t) => {
    const { text, isComplete } = readSql(ran.sql, ran.shape.statement, tables, t);
    isReadingComplete = isComplete;
    return text;
  });
  const relationships = ran.shape.tables.size > 1 ? await listRelationships(api.db, ran.tables) : [];
  const { caveats, meaning } = await examine(api, source, ran, { profiles: await profilesOf(api.db, ran) });
  const answer = {
    ...ran.result,
    columns: ran.result.columns.map((column, place) => withUnit(column, meaning.columns[place])),
    ...{ reading: readings[language], readings, isReadingComplete },
    caveats,
    plan: nearestPlan(ran.shape.statement, { tables, relationships, metrics: [], timeZone: source.timeZone }),
  };
  return { answer, meaning };
}

/** A quotient or a multiple of dollars may be in anything. */
function withUnit<Named>(column: Named, { unit, form, factor, summary }: Partial<ColumnMeaning> = {}): Named {
  return unit && !form && factor === 1 && summary ? { ...column, unit } : column;
}
