import type pg from 'pg';
import { QUERY_TIMEOUT_MS } from '../../../shared/accounts/source-role.ts';
import { AppError, type ErrorCode } from '../../../shared/contracts/errors.ts';
import { shorten } from '../../../shared/contracts/text.ts';
import { withoutExtraction, withQualified } from './mend.ts';
import { type FailedQuery, missingColumnHint, missingTableHint } from './name-hints.ts';

const CODE_BY_SQLSTATE: Record<string, ErrorCode> = {
  '42601': 'SYNTAX_ERROR',
  '42703': 'UNKNOWN_COLUMN',
  '42P01': 'UNKNOWN_TABLE',
  '25006': 'VALIDATION_ERROR',
  '42501': 'VALIDATION_ERROR',
  '57014': 'TIMEOUT',
};

const PHYSICAL_NAME = /\b(?:s_[\da-f]{24}|(?:store\.)?v_[\da-f]{32})\b\.?/g;

const AMBIGUOUS = /^column reference "(.+)" is ambiguous/;
const NOT_A_DATE = /^function \S*(?:extract|date_part|date_trunc)\(\w+, bigint\)/;

/** These say more than PostgreSQL's own hint, and take its place. */
const HINTS: [message: RegExp, hint: string][] = [
  [AMBIGUOUS, 'Put its table before it, as in table.column, wherever it is used.'],
  [NOT_A_DATE, 'That column is a number, not a date. Use it as it is.'],
  [/not exist: (?:date [+-] bigint|bigint \+ date)/, 'Whole-number columns are bigint: add days as date + n::int.'],
  [/^function round\(double precision/, 'Write round(value::numeric, 2).'],
  [
    /^function (?:sum|avg)\(text\)/,
    'The column is stored as text, because some of its values are not numbers. Clean the table to make it numeric.',
  ],
  [/not exist: (?:date|timestamp[\w ]*) ~~/, "Compare a date with a range, or with to_char(day, 'YYYY-MM')."],
  [/^aggregate functions are not allowed in WHERE/, 'Use HAVING after GROUP BY, or a subquery.'],
  [/^aggregate function calls cannot be nested/, 'Compute the inner one in a subquery.'],
  [/^more than one row returned by a subquery/, 'Aggregate in the subquery, or compare with IN.'],
  [/^division by zero/, 'Divide by NULLIF(value, 0).'],
];

export function timedOut(): AppError {
  return new AppError(
    'TIMEOUT',
    `The query ran for more than ${QUERY_TIMEOUT_MS / 1000} s and was cancelled. Filter earlier, or join fewer rows.`,
  );
}

export function explainFailure(error: pg.DatabaseError, failed: FailedQuery): AppError {
  const code = CODE_BY_SQLSTATE[error.code ?? ''] ?? 'QUERY_ERROR';
  if (code === 'TIMEOUT') return timedOut();
  const sentences = [`${shorten(error.message, 400)}.`, ...hintsFor(error, failed)];
  return new AppError(code, sentences.filter(Boolean).join(' ').replace(PHYSICAL_NAME, ''), {
    cause: error,
    mendedSql: mend(error, failed),
  });
}

function hintsFor({ message, hint = '' }: pg.DatabaseError, failed: FailedQuery): (string | undefined)[] {
  const theirs = shorten(hint, 400);
  const { qualifier, column, bare } =
    /^column (?:"(?<bare>.+)"|(?<qualifier>[^.]+)\.(?<column>.+)) does not exist/.exec(message)?.groups ?? {};
  const missing = bare ?? column;
  if (missing) {
    const ours = missingColumnHint(failed, qualifier, missing);
    // PostgreSQL goes by spelling alone, and would mend a join of pid by offering aid.
    return ours.startsWith('Join') ? [ours] : [theirs, ours];
  }
  const table = /^missing FROM-clause entry for table "(.+)"/.exec(message)?.[1];
  if (table) return [missingTableHint(failed, table)];
  return [HINTS.find(([pattern]) => pattern.test(message))?.[1] ?? theirs];
}

function mend({ message }: pg.DatabaseError, { sql, shape }: FailedQuery): string | undefined {
  const ambiguous = AMBIGUOUS.exec(message)?.[1];
  if (ambiguous) return withQualified(sql, shape, ambiguous);
  return NOT_A_DATE.test(message) ? withoutExtraction(sql) : undefined;
}
