import type { Keyed } from '../contracts/words/say.ts';
import { say } from '../contracts/words/say.ts';

const DATE_PARTS = ['year', 'quarter', 'month', 'day', 'hour'];

const EQUIVALENTS: [names: string[], instead: string][] = [
  ...DATE_PARTS.map((part): [string[], string] => [[part], `extract(${part} from value)`]),
  [['strftime', 'date_format'], "to_char(value, 'YYYY-MM')"],
  [['datediff', 'julianday'], 'later::date - earlier::date'],
  [['ifnull', 'nvl'], 'coalesce(value, other)'],
  [['if', 'iif'], 'CASE WHEN test THEN value ELSE other END'],
  [['group_concat'], "string_agg(value, ', ')"],
  [['median'], 'percentile_cont(0.5) WITHIN GROUP (ORDER BY value)'],
];

/** For a function that MySQL, SQLite or SQL Server would have understood. */
export function otherDialectHint(name: string): Keyed | undefined {
  const instead = EQUIVALENTS.find(([names]) => names.includes(name))?.[1];
  return instead ? say('guard.otherDialect', { name, instead }) : undefined;
}
