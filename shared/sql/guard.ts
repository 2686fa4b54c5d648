import { hasSqlDetails, type ParseResult, parse, scan } from 'libpg-query';
import { AppError } from '../contracts/errors.ts';
import { shorten, storableText } from '../contracts/text.ts';
import { say } from '../contracts/words/say.ts';
import type { Catalog } from './catalog.ts';
import { checkTree, refuse } from './check-tree.ts';
import { type QueryShape, shapeOf } from './query-shape.ts';
import { isVetoed } from './second-opinion.ts';

const MAX_STATEMENT_BYTES = 64 * 1024;

/** Accepts exactly one SELECT over the catalog's tables, and otherwise says what to change. It never rewrites. */
export async function guard(sql: string, catalog: Catalog): Promise<QueryShape> {
  if (Buffer.byteLength(sql) > MAX_STATEMENT_BYTES) refuse(say('guard.tooLong'));
  // The parser would stop at a NUL, and so check less than was sent.
  if (!storableText.safeParse(sql).success) refuse(say('guard.brokenText'));

  const [first, second] = sql.trim() === '' ? [] : ((await parseOrExplain(sql)).stmts ?? []);
  if (!first?.stmt) refuse(say('guard.empty'));
  if (second) refuse(say('guard.severalStatements'));
  if (!('SelectStmt' in first.stmt)) refuse(say('guard.readOnly'));
  if ((await scan(sql)).tokens.some(({ tokenName }) => tokenName.endsWith('_COMMENT'))) {
    refuse(say('guard.comment'));
  }
  checkTree(first.stmt, catalog);
  if (isVetoed(sql)) refuse(say('guard.vetoed'));
  return shapeOf(first.stmt);
}

async function parseOrExplain(sql: string): Promise<ParseResult> {
  try {
    return await parse(sql);
  } catch (error) {
    const position = hasSqlDetails(error) ? error.sqlDetails?.cursorPosition : undefined;
    const detail = shorten(error instanceof Error ? error.message : String(error), 300);
    throw new AppError('SYNTAX_ERROR', say('query.unparsed', { detail, character: position ? position + 1 : null }), {
      cause: error,
    });
  }
}
