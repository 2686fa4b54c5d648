import type { Entries } from './entry.ts';

interface WrongRank {
  named: string;
  place: number;
  of: number;
  isDescending: boolean;
  right: string;
  wanted: number;
}

/** Why a figure has no tick. */
export const CLAIMS = {
  'claim.wrongValue': ({
    column,
    rows,
    value,
    formula,
  }: {
    column: string;
    rows: string;
    value: string;
    formula: string | null;
  }) => {
    const worked = formula ? `${formula} = ${value}` : value;
    return [
      `The result gives ${worked} (${column}${rows && `; ${rows}`}).`,
      `查询结果是 ${worked}（${column}${rows && `；${rows}`}）。`,
    ];
  },
  'claim.wrongRank': ({ named, place, of, isDescending, right, wanted }: WrongRank) => [
    `From the ${isDescending ? 'highest' : 'lowest'}, ${named} is number ${place} of ${of}, and number ${wanted} is ${right}.`,
    `从${isDescending ? '高到低' : '低到高'}排，${named} 在 ${of} 个中排第 ${place}，排第 ${wanted} 的是 ${right}。`,
  ],
  'claim.wrongDirection': ({ word, change }: { word: string; change: string }) => [
    `The sentence says “${word}”, but the difference in the result is ${change}.`,
    `句中说的是“${word}”，但查询结果中的差是 ${change}。`,
  ],
  'claim.wrongWay': ({ word }: { word: string }) => [
    `The sentence says “${word}”, but the result has it the other way.`,
    `句中说的是“${word}”，但查询结果正好相反。`,
  ],
  'claim.wrongCurrency': ({ column, currency }: { column: string; currency: string }) => [
    `${column} is in ${currency}.`,
    `${column} 的币种是 ${currency}。`,
  ],
  'claim.notMoney': ({ column }: { column: string }) => [
    `${column} is a count, and not money.`,
    `${column} 是数量，不是金额。`,
  ],
  'claim.noCurrency': ['The data does not say which currency it is in.', '数据中没有说明币种。'],
  'claim.notFound': ['No result gives this figure for what the sentence names.', '查询结果中没有与这句话对应的数字。'],
  'claim.notInResult': ({ name }: { name: string }) => [
    `No result has a figure for ${name}.`,
    `查询结果中没有 ${name} 的数字。`,
  ],
  'claim.unknownWord': ({ word }: { word: string }) => [
    `Nothing in the query or its result stands for “${word}”.`,
    `查询及其结果中没有与“${word}”对应的内容。`,
  ],
  'claim.whichRow': ['The sentence does not say which row it means.', '这句话没有说明指的是哪一行。'],
  'claim.noBase': ['No result has what this is compared with.', '查询结果中没有用来比较的另一方。'],
  'claim.notAdditive': [
    'These values cannot be added up, so it takes a query of its own.',
    '这些值不能相加，需要单独查询。',
  ],
  'claim.otherSummary': ({ column }: { column: string }) => [
    `${column} is not worked out in the way that the sentence says.`,
    `${column} 的算法与这句话说的不同。`,
  ],
  'claim.partial': [
    'The result has only some of the rows, so it cannot give the whole.',
    '查询结果只包含部分行，无法得出总体的数字。',
  ],
  'claim.partialRank': [
    'The result lacks the rows that this would have to be ranked against.',
    '查询结果中缺少用来比较排名的其他行。',
  ],
  'claim.firstRows': [
    'The query sums up only its first rows, and the sentence does not say so.',
    '查询只汇总了排在前面的一部分行，这句话却没有说明。',
  ],
  'claim.widerPattern': ({ column, text }: { column: string; text: string }) => [
    `The query takes in every ${column} that has “${text}” in it, and not ${text} alone.`,
    `查询包含了所有含有“${text}”的 ${column}，而不只是 ${text}。`,
  ],
  'claim.countsRows': ({ table, column }: { table: string; column: string }) => [
    `The query counts rows of ${table}, and one ${column} can be in several.`,
    `查询统计的是 ${table} 的行数，而同一个 ${column} 可能出现在多行中。`,
  ],
  'claim.onePeriod': ({ word }: { word: string }) => [
    `The sentence says “${word}”, but the figure is of that one period alone.`,
    `句中说的是“${word}”，但这个数字只是那一期的。`,
  ],
  'claim.earlierResult': [
    "An earlier question's result has this figure, but this one's has another.",
    '这个数字出自之前问题的结果，与本次的结果不同。',
  ],
  'claim.cut': ['The answer broke off at this figure.', '回答在这个数字处中断了。'],
} as const satisfies Entries;
