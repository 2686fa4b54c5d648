import type { Entries, Wording } from './entry.ts';
import { KINDS_IN_CHINESE } from './kinds.ts';
import { counted, grouped } from './numbers.ts';

const FAMILIES = {
  number: { noun: 'number', use: ['added up', '求和'] },
  date: { noun: 'date', use: ['sorted by time', '按时间排序'] },
  boolean: { noun: 'yes/no answer', use: ['counted reliably', '可靠地计数'] },
};
type Family = keyof typeof FAMILIES;

export interface Values {
  count: number;
  column: string;
}

export function inValues({ count, column }: Values, one: string, many: string, chinese: string): Wording {
  return [
    `${counted(count, 'value')} in ${column} ${count === 1 ? one : many}.`,
    `${column} 中有 ${grouped(count)} 个值${chinese}。`,
  ];
}

/** What a profile finds. */
export const PROBLEMS = {
  'problem.totalRows': ({ count }: { count: number }) => [
    `${counted(count, 'row holds', 'rows hold')} a total of other rows, so sums count those twice.`,
    `有 ${grouped(count)} 行是其他行的合计，求和时会重复计算。`,
  ],
  'problem.doubtfulTotals': ({ count }: { count: number }) => [
    `${counted(count, 'row is', 'rows are')} called a total, but the rows above do not add up to it. If it is one, sums are too large until you delete it.`,
    `有 ${grouped(count)} 行标着合计，但与上面各行的和对不上。如果它确实是合计，请删除它，否则求和会偏大。`,
  ],
  'problem.leadingTotals': ({ count, firstRow, isAll }: { count: number; firstRow: number; isAll: boolean }) => [
    `${isAll ? '' : 'At least '}${counted(count, 'row equals', 'rows each equal')} the sum of the rows below, starting with row ${grouped(firstRow)}. If they are subtotals, sums are too large until you delete them.`,
    `${isAll ? '' : '至少'}有 ${grouped(count)} 行等于其下各行之和，最早的是第 ${grouped(firstRow)} 行。如果它们是小计，请删除，否则求和会偏大。`,
  ],
  'problem.blocks': ({ count, column }: Values) => [
    `The rows come from ${grouped(count)} blocks with titles of their own. A sum adds them all together, unless it is filtered or grouped by ${column}.`,
    `这些行来自 ${grouped(count)} 组各有标题的数据。除非按 ${column} 筛选或分组，求和会把它们全部加在一起。`,
  ],
  'problem.struckRows': ({ count, column }: Values) => [
    `${counted(count, 'row has', 'rows have')} cells that were struck out in the file, and sums and counts include them. ${column} says which.`,
    `有 ${grouped(count)} 行的单元格在文件中带删除线，求和与计数仍包含它们。${column} 列标明了是哪些。`,
  ],
  'problem.duplicateRows': ({ count, identifier }: { count: number; identifier: string | null }) => {
    const [english, chinese] =
      identifier === null
        ? ['. With no identifier to tell, that may be real.', '。没有编号可供区分，它们也可能是真实的记录。']
        : [`, with the same ${identifier}.`, `，${identifier} 也相同。`];
    return [
      `${counted(count, 'row repeats', 'rows repeat')} an earlier row${english}`,
      `有 ${grouped(count)} 行与前面的行重复${chinese}`,
    ];
  },
  'problem.nullMarkers': (values: Values) =>
    inValues(values, 'is a stand-in for "missing"', 'are stand-ins for "missing"', '是表示“缺失”的占位符'),
  'problem.strayWhitespace': (values: Values) =>
    inValues(values, 'has stray spaces', 'have stray spaces', '带有多余的空格'),
  'problem.fullWidth': (values: Values) =>
    inValues(values, 'has full-width characters', 'have full-width characters', '含有全角字符'),
  'problem.nearDuplicates': (values: Values) =>
    inValues(values, 'may be spelled in several ways', 'may each be spelled in several ways', '可能有多种写法'),
  'problem.ambiguous': (values: Values) =>
    inValues(values, 'can be read in two ways', 'can be read in two ways', '有两种读法'),
  'problem.invalid': ({ family, ...values }: Values & { family: Family }) => {
    const { noun } = FAMILIES[family];
    return inValues(values, `is not a ${noun}`, `are not ${noun}s`, `不是${KINDS_IN_CHINESE[family]}`);
  },
  'problem.mostlyEmpty': ({ column, percent }: { column: string; percent: number }) => [
    `${column} is empty in ${percent}% of rows.`,
    `${column} 在 ${percent}% 的行中为空。`,
  ],
  'problem.storedAsText': ({ column, family }: { column: string; family: Family }) => {
    const { noun, use } = FAMILIES[family];
    return [
      `${column} holds ${noun}s as text, so it cannot be ${use[0]} yet.`,
      `${column} 把${KINDS_IN_CHINESE[family]}存成了文本，目前无法${use[1]}。`,
    ];
  },
  'problem.mixedUnits': ({ column, units }: { column: string; units: string[] }) => [
    `${column} mixes ${units.join(', ')}, which cannot be added together.`,
    `${column} 混用了 ${units.join('、')}，不能直接相加。`,
  ],
} as const satisfies Entries;
