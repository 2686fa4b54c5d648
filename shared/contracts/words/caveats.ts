import type { Entries, Nested } from './entry.ts';
import { counted, grouped, inBrackets, inChineseBrackets } from './numbers.ts';
import { inValues, type Values } from './problems.ts';

interface Repeat {
  summary: string;
  column: string | null;
  table: string | null;
  other: string | null;
  isSure: boolean;
}

const quotedList = (words: string[], between: string): string => words.map((word) => `“${word}”`).join(between);

/** What the reader of a result is warned of. */
export const CAVEATS = {
  'caveat.cut': ({ rows }: { rows: number }) => [
    `A result was cut at ${counted(rows, 'row')}; the query has more.`,
    `结果在第 ${grouped(rows)} 行处被截断，查询实际返回的行更多。`,
  ],
  'caveat.stale': ({ table }: { table: string }) => [
    `${table} has been edited since it was last checked for problems.`,
    `${table} 在上次质量检查之后又被编辑过。`,
  ],
  'caveat.inTable': ({ table, problem }: { table: string; problem: Nested }) => [
    `In ${table}, ${problem}`,
    `${table} 中${problem}`,
  ],
  'caveat.leftOutOfSum': ({ table, ...values }: Values & { table: string }) => {
    const leftOut = `so a sum or average over all of ${table} leaves out ${counted(values.count, 'value')}`;
    const chinese = `不是数字，对整张 ${table} 求和或求平均时会漏掉 ${grouped(values.count)} 个值`;
    return inValues(values, `is not a number, ${leftOut}`, `are not numbers, ${leftOut}`, chinese);
  },

  'caveat.more': ({
    table,
    count,
    names,
    hasMore,
  }: {
    table: string;
    count: number;
    names: string[];
    hasMore: boolean;
  }) => [
    `${table} has ${counted(count, 'smaller problem')}${names.length > 0 ? `, in ${names.join(', ')}${hasMore ? ' and more' : ''}` : ''}.`,
    `${table} 还有 ${grouped(count)} 个较小的问题${names.length > 0 ? `，涉及 ${names.join('、')}${hasMore ? ' 等' : ''}` : ''}。`,
  ],
  'caveat.repeated': ({ summary, column, table, other, isSure }: Repeat) => {
    const chinese = summary === 'sum' ? '合计' : summary === 'count' ? '计数' : '平均值';
    return [
      `The join${other ? ` with ${other}` : ''} ${isSure ? 'takes' : 'may take'} rows${table ? ` of ${table}` : ''} more than once, so the ${summary}${column ? ` of ${column}` : ''} cannot be trusted.`,
      `${other ? `与 ${other} ` : ''}关联后，${table ? `${table} 的` : '有些'}行${isSure ? '被' : '可能被'}重复计算，因此${column ? ` ${column} 的` : ''}${chinese}不可信。`,
    ];
  },
  'caveat.ignored': ({ words }: { words: string[] }) => [
    `The question says ${quotedList(words, ' and ')}, and no query takes that into account. This may answer another question.`,
    `问题中提到了${quotedList(words, '、')}，但查询没有考虑这一点，回答的可能是另一个问题。`,
  ],
  'caveat.unknownWords': ({ words }: { words: string[] }) => [
    `Nothing in the data was found for ${quotedList(words, ' or ')}, so the query does without it. See that the reading is what you meant.`,
    `数据中没有找到与${quotedList(words, '、')}对应的内容，查询没有用到它。请确认上面的解读是否符合你的意思。`,
  ],
  'caveat.guessed': ({ word, taken }: { word: string; taken: string }) => [
    `“${word}” was taken to mean ${taken}. If it does not, add it to the glossary.`,
    `这里把“${word}”理解为 ${taken}。如果不对，请在术语表中加以说明。`,
  ],
  'caveat.unnamed': ({ column }: { column: string }) => [
    `The question names no column to measure, and ${column} is a guess. Name the one that you mean.`,
    `问题没有指明要统计哪一列，${column} 只是猜测。请写出你要的那一列。`,
  ],
  'caveat.unnamedDate': ({ column }: { column: string }) => [
    `The table has several dates, and ${column} is a guess. Name the one that you mean.`,
    `表中有多个日期列，${column} 只是猜测。请写出你要的那一列。`,
  ],
  'caveat.lostGroups': ({ table }: { table: string }) => [
    `Any with no matching rows in ${table} have no total, and are left out. Counted as 0, they could belong in this answer.`,
    `在 ${table} 中没有相应记录的对象没有合计值，因此未被列入。如果按 0 计算，它们也可能属于这个结果。`,
  ],
  'caveat.unaided': [
    'No plan could say this question, so a small model wrote the query by itself. It often gets that wrong: see that the reading is what you meant.',
    '这个问题无法用查询计划表达，查询是小模型自己写的，常常会写错。请确认上面的解读是否符合你的意思。',
  ],
  'caveat.siblings': ({ table, others }: { table: string; others: string[] }) => [
    `Only ${table} was read, and not ${others.join(', ')}, with the same columns. Append them to one table to ask about them all.`,
    `只查询了 ${table}，没有包括列相同的 ${others.join('、')}。要一起查询，请先把它们追加到同一张表。`,
  ],
  'caveat.untraced': [
    'This query is too intricate to check for rows that it takes more than once.',
    '这个查询过于复杂，无法检查是否有行被重复计算。',
  ],
  'caveat.dropped': ({ count, table, other, column }: Values & { table: string; other: string }) => [
    `${counted(count, 'row')} of ${table} ${count === 1 ? 'has' : 'have'} no match in ${other} by ${column}, and the join leaves such rows out.`,
    `${table} 中有 ${grouped(count)} 行按 ${column} 在 ${other} 中找不到对应的行，关联时这些行不会计入。`,
  ],
  'caveat.currencies': ({ column, by, currencies }: { column: string; by: string; currencies: string[] }) => [
    `${column} is in several currencies${inBrackets(currencies)}, and they are added up as one. Group by ${by}, or choose one.`,
    `${column} 涉及多种货币${inChineseBrackets(currencies)}，却被直接加在了一起。请按 ${by} 分组，或只选一种。`,
  ],
  'caveat.lostCurrency': ({ column, currencies }: { column: string; currencies: string[] }) => [
    `${column} is in several currencies${inBrackets(currencies)}, and the table no longer says which row is in which, so it cannot be added up. Keep the column that says so.`,
    `${column} 涉及多种货币${inChineseBrackets(currencies)}，而表中已看不出每行是哪一种，因此不能求和。请保留表示币种的列。`,
  ],
  'caveat.unpivoted': ({ column, by }: { column: string; by: string }) => [
    `Turning columns into rows repeated ${column} for each ${by}, so its sum is too large. Choose one ${by}.`,
    `列转行后，${column} 在每个 ${by} 下都重复了一次，因此合计偏大。请只选一个 ${by}。`,
  ],
  'caveat.units': ({ units }: { units: string[] }) => [
    `Amounts in ${units.join(' and in ')} are added up as one. Check that they have been converted.`,
    `单位为 ${units.join(' 和 ')} 的金额被加在了一起，请确认是否已经换算。`,
  ],
  'caveat.earlierData': [
    'It is from an earlier result, and the data has changed since.',
    '这个数字来自之前的查询结果，而数据在那之后已经有了变动。',
  ],
  'caveat.distinctSum': [
    'The query adds up each different amount only once, however many rows have it.',
    '查询把相同的金额只算了一次，不论有多少行是这个金额。',
  ],
  'caveat.wholeDivision': [
    'The query divides one whole number by another, which drops the fraction: 2 / 5 gives 0.',
    '查询用整数除以整数，小数部分会被舍去，例如 2 / 5 得 0。',
  ],
  'caveat.midnight': ({ column, day }: { column: string; day: string }) => [
    `${column} has times of day, and the query stops at the first moment of ${day}. The rest of that day is left out.`,
    `${column} 带有具体时间，而查询只算到 ${day} 的零点，当天其余时间的数据被漏掉了。`,
  ],
  'caveat.emptyOperand': ({ column, count }: { column: string; count: number }) => [
    `${column} is empty in ${counted(count, 'row')}. The query does not take that as 0: it leaves such rows out altogether.`,
    `${column} 有 ${grouped(count)} 行为空。查询没有把空值当作 0，而是把这些行整行漏掉了。`,
  ],
  'caveat.unvalued': ({ count, table, column }: Values & { table: string }) => [
    `${counted(count, 'row')} of ${table} ${count === 1 ? 'has' : 'have'} no ${column}, so what is worked out from it leaves such rows out.`,
    `${table} 中有 ${grouped(count)} 行没有 ${column}，用到它的计算不包含这些行。`,
  ],
  'caveat.emptyFirst': [
    'The query sorts rows with no value before the highest, so it has chosen the wrong ones.',
    '查询把没有数值的行排在了最大值之前，因此选出的行不对。',
  ],
  'caveat.anyRows': [
    'The query keeps only some rows, in no particular order, before it sums them up. Its figures may not be of the whole.',
    '查询先随意取了一部分行再做汇总，得到的可能不是总体的数字。',
  ],
  'caveat.textOrder': ({ column }: { column: string }) => [
    `${column} holds numbers as text, and the query compares them as text, in which 9 is more than 10. Clean the column first.`,
    `${column} 中的数字是以文本保存的，查询也按文本比较，9 会大于 10。请先清洗这一列。`,
  ],
  'caveat.otherBound': ({ words, condition }: { words: string; condition: string }) => [
    `The words are “${words}”, but the query's condition is ${condition}.`,
    `原话是“${words}”，但查询的条件是 ${condition}。`,
  ],
  'caveat.currencyElsewhere': ({
    column,
    table,
    by,
    currencies,
  }: {
    column: string;
    table: string;
    by: string;
    currencies: string[];
  }) => [
    `By ${by} in ${table}, ${column} may be in several currencies${inBrackets(currencies)}, and they are added up as one. Group by ${by}, or name the one currency in the table's description.`,
    `从 ${table} 的 ${by} 来看，${column} 可能涉及多种货币${inChineseBrackets(currencies)}，却被直接加在了一起。请按 ${by} 分组；如果只有一种货币，请在表的说明中写明。`,
  ],
  'caveat.unworked': ({ table, column, count }: { table: string; column: string; count: number }) => [
    `In ${table}, ${column} was worked out before ${counted(count, 'row was', 'rows were')} edited or added by hand, and is out of date there. Remove the column and add it again.`,
    `${table} 的 ${column} 列算出之后，又有 ${grouped(count)} 行被手动修改或添加，这些行的结果已过期。请删除这一列后重新添加。`,
  ],
  'caveat.partial': ({ parts }: { parts: Nested[] }) => [
    `Not every period is whole, so they do not compare fairly: ${parts.join('; ')}.`,
    `有的期间并不完整，不宜直接比较：${parts.join('；')}。`,
  ],
  'caveat.partOf': ({ period, first, last }: { period: string; first: string; last: string }) => [
    `${period} has only ${first} to ${last}`,
    `${period} 只有 ${first} 至 ${last} 的数据`,
  ],
  'caveat.manyAccepted': ({ limit }: { limit: number }) => [
    `A source keeps at most ${limit} accepted caveats. Take some back under Knowledge.`,
    `一个数据源最多保留 ${limit} 条已接受的提示，请先在“业务知识”中撤回一些。`,
  ],
} as const satisfies Entries;
