import type { Entries } from './entry.ts';
import { KINDS_IN_CHINESE, type Kind } from './kinds.ts';

interface Tables {
  from: string;
  to: string;
}

/** Why a plan cannot be compiled. */
export const PLANS = {
  'plan.noTable': ({ table, tables }: { table: string; tables: string }) => [
    `There is no table named ${table}. The tables are: ${tables}.`,
    `没有名为 ${table} 的表。现有的表：${tables}。`,
  ],
  'plan.noMetric': ({ metric, metrics }: { metric: string; metrics: string }) => [
    `There is no metric named ${metric}.${metrics && ` The metrics are: ${metrics}.`}`,
    `没有名为 ${metric} 的指标。${metrics && `现有的指标：${metrics}。`}`,
  ],
  'plan.measureForm': [
    'A measure has either a table and an aggregate, or a metric, or two measures to divide or subtract.',
    '一个度量要么有表和汇总方式，要么是一个指标，要么是两个度量相除或相减。',
  ],
  'plan.operand': [
    'A column can be worked with one other, of the same row or of the one row that it refers to.',
    '一列只能与另一列运算，且那一列须在同一行，或在它所对应的唯一一行中。',
  ],
  'plan.percentOfWhat': [
    'Only a quotient or a difference can be shown as a percentage.',
    '只有相除或相减的结果才能显示为百分比。',
  ],
  'plan.relatedRows': [
    'Only some and none have conditions of their own. They name another table, and their conditions are on the way to it or past it.',
    '只有 some 和 none 可以带自己的条件。它们须指向另一张表，其条件也须在通往那张表的方向上。',
  ],
  'plan.needsColumn': ({ aggregate }: { aggregate: string }) => [
    `${aggregate} needs a column.`,
    `${aggregate} 需要指定一列。`,
  ],
  'plan.needsField': ['A group or a condition needs a table and a column.', '分组或条件需要指定表和列。'],
  'plan.wrongType': ({ column, type, needed }: { column: string; type: Kind; needed: Kind }) => [
    `${column} is ${type}, and this needs a ${needed}.${type === 'text' ? ' Clean the table first.' : ''}`,
    `${column} 是${KINDS_IN_CHINESE[type]}，而这里需要${KINDS_IN_CHINESE[needed]}。${type === 'text' ? '请先清洗这张表。' : ''}`,
  ],
  'plan.noOwnDate': ({ table }: { table: string }) => [
    `${table} does not have exactly one column of dates, so the one that is meant must be named.`,
    `${table} 的日期列不是恰好一个，请指明要用哪一列。`,
  ],
  'plan.needsValue': ({ column }: { column: string }) => [
    `The condition on ${column} needs a value.`,
    `${column} 的条件需要一个值。`,
  ],
  'plan.badPeriod': ({ value }: { value: string }) => [
    `"${value}" is not a period. Write 2025, 2025-H1, 2025-Q3, 2025-03 or 2025-03-01/2025-03-15.`,
    `“${value}”不是一个期间。请写成 2025、2025-H1、2025-Q3、2025-03 或 2025-03-01/2025-03-15。`,
  ],
  'plan.unrelated': ({ from, to }: Tables) => [
    `No relationship leads from ${from} to ${to}. Add one under Knowledge.`,
    `${from} 与 ${to} 之间没有关联，请在“业务知识”中添加。`,
  ],
  'plan.twoWays': ({ from, to, ways }: Tables & { ways: string[] }) => [
    `${to} can be reached from ${from} in more than one way. Say which, with via: ${ways.join(' or ')}.`,
    `从 ${from} 到 ${to} 有不止一种关联方式，请指明经由哪一列：${ways.join(' 或 ')}。`,
  ],
  'plan.noPeriod': [
    'A change over time needs exactly one group by a date.',
    '计算环比或同比时，需要恰好一个按日期的分组。',
  ],
  'plan.notAdditive': ['Only a sum or a count can have a running total.', '只有合计或行数才能计算累计值。'],
  'plan.nestedShow': [
    'Only a whole measure can have a show, not a part of a ratio or a metric.',
    '只有整个度量才能指定显示方式，比值的一部分或指标不能。',
  ],
  'plan.noPlace': [
    'An order or a having points at a measure or a group that the plan does not have.',
    '排序或筛选指向了不存在的度量或分组。',
  ],
  'plan.groupCells': ['Give one cell for each group of the plan.', '每个分组需要给出一个值。'],
  'plan.tooComplex': ['The plan has too many parts. Split it in two.', '这个问题的组成部分太多，请拆成两个。'],
} as const satisfies Entries;
