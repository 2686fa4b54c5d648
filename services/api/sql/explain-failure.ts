import type pg from 'pg';
import { QUERY_TIMEOUT_MS } from '../../../shared/accounts/source-role.ts';
import { AppError, type ErrorCode } from '../../../shared/contracts/errors.ts';
import { shorten } from '../../../shared/contracts/text.ts';
import { type Catalog, nearColumns } from './catalog.ts';

const CODE_BY_SQLSTATE: Record<string, ErrorCode> = {
  '42601': 'SYNTAX_ERROR',
  '42703': 'UNKNOWN_COLUMN',
  '42P01': 'UNKNOWN_TABLE',
  '25006': 'VALIDATION_ERROR',
  '42501': 'VALIDATION_ERROR',
  '57014': 'TIMEOUT',
};

const PHYSICAL_NAME = /\b(?:s_[\da-f]{24}|(?:store\.)?v_[\da-f]{32})\b\.?/g;

export function timedOut(): AppError {
  return new AppError(
    'TIMEOUT',
    `The query ran for more than ${QUERY_TIMEOUT_MS / 1000} s and was cancelled. Filter earlier, or join fewer rows.`,
  );
}

export function explainFailure(error: pg.DatabaseError, catalog: Catalog): AppError {
  const code = CODE_BY_SQLSTATE[error.code ?? ''] ?? 'QUERY_ERROR';
  if (code === 'TIMEOUT') return timedOut();
  const sentences = [
    `${shorten(error.message, 400)}.`,
    error.hint && shorten(error.hint, 400),
    ownHint(error, catalog),
  ];
  return new AppError(code, sentences.filter(Boolean).join(' ').replace(PHYSICAL_NAME, ''), { cause: error });
}

function ownHint({ code, message }: pg.DatabaseError, catalog: Catalog): string | undefined {
  const missing = code === '42703' ? /^column "?(.+?)"? does not exist/.exec(message)?.[1] : undefined;
  const near = missing ? nearColumns(catalog, missing) : [];
  if (near.length > 0) return `Similar columns: ${near.join(', ')}.`;
  if (code !== '42883') return undefined;
  if (/date [+-] bigint|bigint \+ date/.test(message))
    return 'Whole-number columns are bigint: add days as date + n::int.';
  if (/round\(double precision/.test(message)) return 'Write round(value::numeric, 2).';
  if (/(?:sum|avg)\(text\)/.test(message))
    return 'The column is stored as text, because some of its values are not numbers. Clean the table to make it numeric.';
  return undefined;
}
