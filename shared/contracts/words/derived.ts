import type { Entries, Nested } from './entry.ts';
import { counted, grouped, inBrackets, inChineseBrackets } from './numbers.ts';

type OfTable = { table: string };
type Rows = OfTable & { count: number };

/** Tables that are made from other tables. */
export const DERIVED = {
  'derived.readOnly': ({ table }: OfTable) => [
    `${table} is made from other tables, so its rows cannot be changed here. Change those, and it follows.`,
    `${table} 由其他表生成，不能直接修改。请修改它的来源表，它会自动更新。`,
  ],
  'derived.not': ({ table }: OfTable) => [
    `${table} is made from files, not from other tables.`,
    `${table} 来自文件，而不是由其他表生成。`,
  ],
  'derived.cycle': ({ table }: OfTable) => [
    `${table} would be made from itself. Take it, and all that is made from it, out of the query.`,
    `${table} 会依赖它自己。请从查询中去掉它以及由它生成的表。`,
  ],
  'derived.twoTables': [
    'Take every column on the left from one table, and every one on the right from one.',
    '左侧的列必须来自同一张表，右侧的列也是。',
  ],
  'derived.wrongType': ({ column, family }: { column: string; family: 'number' | 'date' }) => [
    `${column} is not stored as ${family}s. Clean it first.`,
    `${column} 不是${family === 'number' ? '数字' : '日期'}类型，请先清洗。`,
  ],
  'derived.twoUnits': ({ units }: { units: string[] }) => [
    `The amounts are in ${units.join(' and in ')}, so they cannot be compared. Convert one by a formula first.`,
    `两边金额的单位分别是 ${units.join(' 和 ')}，无法比较。请先用公式换算。`,
  ],
  'derived.clock': ({ day }: { day: string }) => [
    `Its query depends on the time, and last ran on ${day}. It runs again only when a table changes, or you refresh it.`,
    `它的查询与当前时间有关，最近一次运行于 ${day}。只有来源表变动或手动刷新时才会重新运行。`,
  ],
  'derived.noColumns': ['The query selects no column.', '查询没有选择任何列。'],
  'derived.longRow': ['A row of the result is over 16 MB long.', '结果中有一行超过 16 MB。'],
  'derived.inputFailed': ({ table }: OfTable) => [
    `It is made from ${table}, which could not be refreshed.`,
    `它的来源表 ${table} 刷新失败。`,
  ],
  'derived.stale': ({ table }: OfTable) => [
    `${table} is stale: the tables that it is made from have changed, and it is being refreshed. Ask again in a moment.`,
    `${table} 已过期：它的来源表有变动，正在刷新，请稍后再问。`,
  ],
  'derived.failed': ({ table, reason }: OfTable & { reason: Nested }) => [
    `${table} is out of date, because its refresh failed: ${reason}`,
    `${table} 刷新失败，内容已过期：${reason}`,
  ],
  'derived.unmatched': ({ table, count }: Rows) => [
    `${counted(count, 'row')} found no match in ${table}, so what was looked up is empty there, and is missing from any sum.`,
    `有 ${grouped(count)} 行在 ${table} 中没有匹配，查找的列在这些行为空，求和时不会计入。`,
  ],
  'derived.foundEmpty': ({ table, column, count }: Rows & { column: string }) => [
    `${counted(count, 'row')} matched a row of ${table} whose ${column} is empty, so it is missing from any sum there.`,
    `有 ${grouped(count)} 行在 ${table} 中匹配到的 ${column} 为空，求和时不会计入。`,
  ],
  'derived.several': ({ table, count }: Rows) => [
    `${counted(count, 'row')} matched several rows of ${table}. Where those disagree, what was looked up is empty.`,
    `有 ${grouped(count)} 行匹配到 ${table} 中的多行，其中取值不一致的已留空。`,
  ],
  'derived.stacked': ({ table, column }: OfTable & { column: string }) => [
    `${table} has no column ${column}, so its rows are empty there.`,
    `${table} 没有 ${column} 列，它的行在该列为空。`,
  ],
  'derived.stackedUnits': ({ column, units }: { column: string; units: string[] }) => [
    `${column} is in ${units.join(' and in ')}, so it is kept as text, with each row's unit. Convert the tables to one by a formula first.`,
    `${column} 的单位有 ${units.join(' 和 ')}，因此保留为带单位的文本。请先用公式把各表换算成同一单位。`,
  ],
  'derived.otherMark': ({ table, column }: OfTable & { column: string }) => [
    `${column} is still text in ${table}, and here its decimal mark may be misread, by a factor of 1,000. Read it as numbers in ${table} first.`,
    `${table} 的 ${column} 仍是文本，在这里它的小数点可能被读错，相差 1000 倍。请先在 ${table} 中把它识别为数字。`,
  ],
  'derived.otherScale': ({ table, other, column }: OfTable & { other: string; column: string }) => [
    `${column} had percentages in ${table}, which are stored as shares of one, and has bare numbers above 1 in ${other}. Divide those by 100 first, if they are percentages too.`,
    `${column} 在 ${table} 中是百分数（已存为小数），在 ${other} 中却有大于 1 的普通数字。如果后者也是百分数，请先除以 100。`,
  ],
  'derived.noSums': ({ currencies }: { currencies: string[] }) => [
    `The amounts are in several currencies${inBrackets(currencies)}, so the comparison gives no sums.`,
    `金额涉及多种货币${inChineseBrackets(currencies)}，因此对比结果不给出合计。`,
  ],
} as const satisfies Entries;
