import type { Entries, Nested } from './entry.ts';
import { counted, grouped } from './numbers.ts';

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

/** A formula's fault is the end of a sentence. */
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
} as const satisfies Entries;
