import type { Entries } from './entry.ts';
import { counted, grouped, inBrackets, inChineseBrackets } from './numbers.ts';

/** The steps that pivot, unpivot and extract. */
export const RESHAPING = {
  'pivot.unread': ({ column, value }: { column: string; value: string }) => [
    `${column} holds "${value}", which is no number`,
    `${column} 中的“${value}”不是数字`,
  ],
  'pivot.several': ({ label }: { label: string }) => [
    `a row has several values for ${label}, so say how to combine them`,
    `同一行在 ${label} 下有多个值，请选择汇总方式`,
  ],
  'pivot.large': ({ limit }: { limit: number }) => [
    `it would fill over ${counted(limit, 'cell')}`,
    `结果会超过 ${grouped(limit)} 个单元格`,
  ],
  'pivot.currencies': ({ column, by, currencies }: { column: string; by: string; currencies: string[] }) => [
    `Some cells combine ${column} of several currencies${inBrackets(currencies)} as if they were one. Add ${by} to the rows, or convert the amounts first.`,
    `有些单元格把不同货币${inChineseBrackets(currencies)}的 ${column} 汇总在了一起。请把 ${by} 加入行，或先换算金额。`,
  ],
  'pivot.totals': ({ count }: { count: number }) => [
    `In ${counted(count, 'row')}, total rows are combined with others, and can no longer be taken out. Sums may count twice, so remove total rows first.`,
    `有 ${grouped(count)} 行把合计行与其他行汇总在了一起，之后无法再分开，求和可能重复计算。请先删除合计行。`,
  ],
  'pivot.addedColumn': ({ column }: { column: string }) => [
    `The pivot leaves out ${column}, and combines the rows that it tells apart. Keep that column, or first remove the rows that should not count.`,
    `透视会去掉 ${column} 列，并把它所区分的行汇总在一起。请保留该列，或先删除不应计入的行。`,
  ],
  'unpivot.units': ({ column, by, units }: { column: string; by: string; units: string[] }) => [
    `${column} will hold amounts in ${units.join(' and in ')}. Add them up only within one ${by}.`,
    `${column} 中将同时有单位为 ${units.join(' 和 ')} 的数值，只能在同一个 ${by} 内求和。`,
  ],
  'extract.doubtful': ({ column, count, example }: { column: string; count: number; example: string }) => [
    `In ${column}, ${counted(count, 'value')} such as "${example}" may mean another number than was taken: brackets, a space or a word such as million was passed over.`,
    `${column} 中有 ${grouped(count)} 个值（如“${example}”）的含义可能与提取出的数字不同：括号、空格或数量级词未被计入。`,
  ],
  'pivot.twoRoles': [
    'each column can be only one of the rows, the names and the values',
    '同一列不能同时作为行、列名和值',
  ],
  'extract.noMark': ['it needs a text to look for', '需要填写要查找的文本'],
} as const satisfies Entries;
