import type { ErrorCode } from '../../../../shared/contracts/errors.ts';
import { type Catalogue, translator } from '../translate.ts';
import { ACCOUNTS } from './accounts.ts';
import { ASKING } from './asking.ts';
import { FILES } from './files.ts';
import { TABLES } from './tables.ts';

export const CATALOGUE: Catalogue = [...ACCOUNTS, ...TABLES, ...FILES, ...ASKING];
export const translate = translator(CATALOGUE);

/** For words that are not ours, such as PostgreSQL's or a provider's. */
const HEADLINES: Partial<Record<ErrorCode, string>> = {
  BAD_REQUEST: '填写的内容有误',
  SYNTAX_ERROR: 'SQL 语法有误',
  UNKNOWN_COLUMN: '找不到这一列',
  UNKNOWN_TABLE: '找不到这张表',
  QUERY_ERROR: '查询没有成功',
  MODEL_UNAVAILABLE: '模型暂时无法使用',
};

export function translateError({ code, message }: { message: string; code?: ErrorCode }): string {
  const translated = translate(message);
  return code && translated === message ? `${HEADLINES[code] ?? '操作没有成功'}：${message}` : translated;
}
