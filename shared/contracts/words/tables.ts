import type { Entries } from './entry.ts';
import { counted, grouped } from './numbers.ts';

const EXPECTED = {
  text: ['text', '文本'],
  integer: ['a whole number', '整数'],
  decimal: ['a number such as 1234.5', ' 1234.5 这样的数字'],
  boolean: ['true or false', ' true 或 false'],
  date: ['a date such as 2025-03-04', ' 2025-03-04 这样的日期'],
  timestamp: ['a time such as 2025-03-04 10:30', ' 2025-03-04 10:30 这样的时间'],
};

export const TABLES = {
  'table.changed': [
    'The table has changed since you last saw it. Reload it and try again.',
    '这张表已在别处被修改，请刷新后重试。',
  ],
  'table.busy': [
    'The table is being queried without a pause. Nothing was changed; please try again.',
    '这张表一直在被查询，数据没有改动，请重试。',
  ],
  'table.pageGone': [
    'The row that this page follows is gone. Start again from the first page.',
    '上一页的最后一行已被删除，请从第一页重新开始。',
  ],
  'table.nothingToUndo': ['There is nothing to undo.', '没有可以撤销的操作。'],
  'table.nothingToRedo': ['There is nothing to redo.', '没有可以重做的操作。'],
  'table.noColumn': ({ table, column }: { table: string; column: string }) => [
    `${table} has no column named ${column}.`,
    `${table} 中没有名为 ${column} 的列。`,
  ],
  'table.wrongValue': ({ column, type, value }: { column: string; type: keyof typeof EXPECTED; value: string }) => [
    `${column} needs ${EXPECTED[type][0]}, not "${value}".`,
    `${column} 需要${EXPECTED[type][1]}，而不是“${value}”。`,
  ],
  'table.manySpellings': ({ column, limit }: { column: string; limit: number }) => [
    `${column} is text with over ${grouped(limit)} different values. Clean it into numbers or dates, and then compare it.`,
    `${column} 是文本，且不同的值超过 ${grouped(limit)} 个。请先把它清洗成数字或日期，再作比较。`,
  ],
  'table.full': ({ limit }: { limit: number }) => [
    `A table may have ${counted(limit, 'row')} at most.`,
    `一张表最多有 ${grouped(limit)} 行，已达到上限。`,
  ],
  'table.wideRow': ({ row }: { row: number | null }) => [
    `${row ? `Data row ${row}` : 'That row'} is too wide to store: its short values add up to more than 8 KB. Import the table again, or clean it, and it will have room.`,
    `${row ? `第 ${row} 个数据行` : '这一行'}太宽：其中的短值合计超过 8 KB。重新导入或清洗一次这张表，就能存下。`,
  ],
  'source.noColumn': ({ table, column }: { table: string; column: string }) => [
    `This source has no column ${table}.${column}.`,
    `这个数据源没有 ${table}.${column} 这一列。`,
  ],
  'table.nameTaken': ({ table }: { table: string }) => [
    `This source already has a table named ${table}.`,
    `这个数据源中已经有名为 ${table} 的表。`,
  ],
} as const satisfies Entries;
