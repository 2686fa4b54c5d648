import { hasSqlDetails, type ParseResult, parse, scan } from 'libpg-query';
import { AppError } from '../../../shared/contracts/errors.ts';
import { shorten, storableText } from '../../../shared/contracts/text.ts';
import type { Catalog } from './catalog.ts';
import { checkTree, READ_ONLY, refuse } from './check-tree.ts';
import { type QueryShape, shapeOf } from './query-shape.ts';
import { isVetoed } from './second-opinion.ts';

const MAX_STATEMENT_BYTES = 64 * 1024;

/** Accepts exactly one SELECT over the catalog's tables, and otherwise says what to change. It never rewrites. */
export async function guard(sql: string, catalog: Catalog): Promise<QueryShape> {
  if (Buffer.byteLength(sql) > MAX_STATEMENT_BYTES) refuse('A query may be 64 KB long at most. Shorten it.');
  // The parser would stop at a NUL, and so check less than was sent.
  if (!storableText.safeParse(sql).success) refuse('The query holds a NUL or a broken character. Remove it.');

  const [first, second] = sql.trim() === '' ? [] : ((await parseOrExplain(sql)).stmts ?? []);
  if (!first?.stmt) refuse('The query is empty. Write one SELECT statement.');
  if (second) refuse('Only one statement can run at a time. Combine them in one SELECT, with each as a subquery.');
  if (!('SelectStmt' in first.stmt)) refuse(READ_ONLY);
  if ((await scan(sql)).tokens.some(({ tokenName }) => tokenName.endsWith('_COMMENT'))) {
    refuse('Comments are not allowed. Remove every -- and /* */ comment.');
  }
  checkTree(first.stmt, catalog);
  if (isVetoed(sql))
    refuse(
      'This query looks like a write, or a read of system tables. Rewrite it as a plain SELECT, with no name that starts with pg_.',
    );
  return shapeOf(first.stmt);
}

async function parseOrExplain(sql: string): Promise<ParseResult> {
  try {
    return await parse(sql);
  } catch (error) {
    const position = hasSqlDetails(error) ? error.sqlDetails?.cursorPosition : undefined;
    const message = shorten(error instanceof Error ? error.message : String(error), 300);
    throw new AppError('SYNTAX_ERROR', position ? `${message} (character ${position + 1})` : message, { cause: error });
  }
}
