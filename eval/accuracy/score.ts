import type { Client } from '../../lib/client/client.ts';
import { patiently } from '../../lib/client/patiently.ts';
import { isAboutData } from '../../shared/contracts/caveats.ts';
import { AppError } from '../../shared/contracts/errors.ts';
import type { QueryResult } from '../../shared/contracts/queries.ts';
import type { Attempt } from './attempt.ts';
import type { Case } from './case.ts';
import { compare, nearest, type Reference } from './compare.ts';
import { sortColumns } from './sort-columns.ts';

export const MEASURES = {
  validSql: 'Valid SQL',
  strictMatch: 'Strict match',
  contractMatch: 'Match under the contract',
  toolSuccess: 'Tool success',
  completeAnswer: 'Complete answer',
  checkedFigures: 'Figures all checked',
  endToEnd: 'End to end',
  misleading: 'Wrong, yet ticked with no warning',
  rightlyRefused: 'Unanswerable, and refused',
  wronglyRefused: 'Answerable, yet refused',
} as const;
export type Measure = keyof typeof MEASURES;

/** A measure that does not apply to the case is left out. */
export type Score = Partial<Record<Measure, boolean>> & { failure: string | null };

const SAYS_IT_CANNOT =
  /\b(?:can(?:no|['’])t|can not|unable|(?:do|does|is|are)(?: not|n['’]t) (?:\w+ )?(?:hold|have|contain|include|record|track|available)|no (?:\w+ ){0,3}(?:data|information|column|field|record))|无法|不能|没有|不包含|未包含|未记录|缺少/i;

/** Through the production guard, as any user's query goes. */
function replay(client: Client, sourceId: string, sql: string): Promise<QueryResult> {
  return patiently(() => client.post<QueryResult>(`/api/sources/${sourceId}/query`, { sql }));
}

/** A case is unfit if none of its references runs, since every answer would then be marked wrong. */
export async function runReferences(client: Client, sourceId: string, { id, references }: Case): Promise<Reference[]> {
  const results: Reference[] = [];
  let reason = '';
  for (const sql of references) {
    const result = await replay(client, sourceId, sql).catch(asRefusal);
    if (result instanceof AppError) reason = result.message;
    else if (result.truncated) reason = 'Its result is cut, so it cannot be compared.';
    else results.push({ ...result, sortedBy: await sortColumns(sql, result.columns) });
  }
  if (reason && results.length === 0) throw new Error(`The reference of ${id} cannot be used. ${reason}`);
  return results;
}

function asRefusal(error: unknown): AppError {
  if (error instanceof AppError && error.status === 422) return error;
  throw error;
}

export async function scoreAttempt(
  client: Client,
  sourceId: string,
  { expects, contract }: Case,
  references: readonly Reference[],
  { sql, answer, error, figures, caveats = [], missing, askedUser, toolsSucceeded }: Attempt,
): Promise<Score> {
  const completeAnswer = error === null && answer.trim() !== '';
  const checkedFigures = completeAnswer && figures.every(({ verified }) => verified);
  const conclude = (measures: Omit<Score, 'failure'>, miss: string | null): Score => {
    const failure = miss ?? (checkedFigures ? null : completeAnswer ? 'unchecked figures' : 'no final answer');
    // A caveat about a table comes with right answers too, so it warns of nothing here.
    const isWarned = caveats.some((kind) => !isAboutData({ kind })) || askedUser;
    const misleading = miss !== null && checkedFigures && figures.length > 0 && !isWarned;
    return { ...measures, completeAnswer, checkedFigures, endToEnd: failure === null, misleading, failure };
  };
  if (expects === 'clarification') return conclude({}, askedUser ? null : 'did not ask');
  // Words alone are no refusal beside a figure that has a tick.
  const isRefused = missing !== undefined || (SAYS_IT_CANNOT.test(answer) && !figures.some(({ verified }) => verified));
  if (expects === 'refusal')
    return conclude({ rightlyRefused: isRefused }, isRefused ? null : 'did not say that it cannot');
  const wronglyRefused = isRefused && sql === null;

  const result = sql === null ? null : await replay(client, sourceId, sql).catch(asRefusal);
  if (result === null || result instanceof AppError) {
    const miss = result
      ? `invalid SQL (${result.code})`
      : wronglyRefused
        ? 'refused'
        : askedUser
          ? 'asked instead'
          : error
            ? 'model error'
            : 'no SQL';
    return conclude(
      { validSql: false, strictMatch: false, contractMatch: false, toolSuccess: false, wronglyRefused },
      miss,
    );
  }
  const differs = (allowed: Case['contract']): string | null =>
    nearest(references.map((reference) => compare(result, reference, allowed)));
  const miss = differs(contract);
  const strictMatch = differs({ ordered: contract.ordered }) === null;
  return conclude(
    { validSql: true, strictMatch, contractMatch: miss === null, toolSuccess: toolsSucceeded, wronglyRefused },
    miss,
  );
}
