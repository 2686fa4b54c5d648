import type { Entries, Nested } from './entry.ts';
import { counted, grouped, inBrackets, inChineseBrackets } from './numbers.ts';

const TYPES = {
  number: ['a number', '数字'],
  text: ['text', '文本'],
  date: ['a date', '日期'],
  boolean: ['true or false', '是或否'],
  blank: ['nothing', '空值'],
};
type Type = keyof typeof TYPES;
const FAILURES = {
  zero: ['a division by zero', '除数为零'],
  unread: ['a value that could not be read', '有无法识别的值'],
  range: ['a result that is out of range', '结果超出范围'],
  absent: ['a text that was not found', '没有找到要查找的文本'],
};
export type Failure = keyof typeof FAILURES;

/** Formulas, and the other steps that make columns. A fault is the end of a sentence. */
export const FORMULAS = {
  'formula.at': ({ character, near, fault }: { character: number; near: string; fault: Nested }) =>
    near === ''
      ? [`at its end, character ${character}, ${fault}`, `公式末尾（第 ${character} 个字符处）${fault}`]
      : [`at character ${character}, "${near}", ${fault}`, `第 ${character} 个字符处（“${near}”）${fault}`],
  'formula.expected': ({ wanted }: { wanted: string }) => [`a ${wanted} is missing`, `缺少 ${wanted}`],
  'formula.needsValue': ['a value is needed', '需要一个值'],
  'formula.needsOperator': ['an operator or the end is needed', '需要运算符，或者公式应当结束'],
  'formula.deep': ['it is nested too deeply', '嵌套层数太多'],
  'formula.longNumber': ['the number has too many digits', '数字的位数太多'],
  'formula.bareName': [
    "a column's name needs square brackets, and a text needs quotes",
    '列名要加方括号，文本要加引号',
  ],
  'formula.noColumn': ['there is no such column', '没有这一列'],
  'formula.twoColumns': [
    'several columns have this header, so give its SQL name',
    '有多列使用这个表头，请改用它的 SQL 名称',
  ],
  'formula.noFunction': ({ names }: { names: string }) => [
    `there is no such function. These are known: ${names}`,
    `没有这个函数。可用的有：${names}`,
  ],
  'formula.arguments': ({ least, most }: { least: number; most: number | null }) =>
    most === null
      ? [`it takes ${counted(least, 'value')} or more`, `至少需要 ${least} 个参数`]
      : least === most
        ? [`it takes ${counted(least, 'value')}`, `需要 ${least} 个参数`]
        : [`it takes ${least} to ${most} values`, `需要 ${least} 到 ${most} 个参数`],
  'formula.type': ({ found, wanted }: { found: Type; wanted: Type }) => [
    `it is ${TYPES[found][0]}, where ${TYPES[wanted][0]} is needed${found === 'text' ? '. Clean the column first, or use VALUE or DATEVALUE' : ''}`,
    `是${TYPES[found][1]}，而这里需要${TYPES[wanted][1]}${found === 'text' ? '。请先清洗这一列，或使用 VALUE、DATEVALUE' : ''}`,
  ],
  'formula.failed': ({ column, count, failure }: { column: string; count: number; failure: Failure }) => [
    `${column} is empty in ${counted(count, 'row')}, for ${FAILURES[failure][0]}.`,
    `${column} 有 ${grouped(count)} 行为空，因为${FAILURES[failure][1]}。`,
  ],
  'formula.clockChange': ({ column, count, timeZone }: { column: string; count: number; timeZone: string }) => [
    `In ${counted(count, 'row')}, ${column} spans a change of the clocks in ${timeZone}. It goes by what the clocks showed, which is not the time that passed: that is usually an hour more or less.`,
    `${column} 有 ${grouped(count)} 行跨越了 ${timeZone} 的夏令时切换。结果按钟面时间计算，与实际经过的时间通常相差一小时。`,
  ],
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
  'steps.none': ({ reason }: { reason: string }) => [
    `The model proposed no step. ${reason}`.trim(),
    `模型没有给出步骤。${reason}`,
  ],
  'steps.unusable': [
    'The model gave no steps that could be used. Put it in other words, or add the steps yourself.',
    '模型给出的步骤无法使用。请换一种说法，或自己添加步骤。',
  ],
} as const satisfies Entries;
