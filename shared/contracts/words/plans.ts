import type { Entries } from './entry.ts';
import { KINDS_IN_CHINESE, type Kind } from './kinds.ts';
import { counted, grouped } from './numbers.ts';

interface Tables {
  from: string;
  to: string;
}

/** Why a plan cannot be compiled, and what is doubtful about a relationship or a metric. */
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
  'metric.circular': ({ metric }: { metric: string }) => [
    `${metric} is defined by itself.`,
    `${metric} 的定义引用了它自己。`,
  ],
  'metric.nameTaken': ({ name, metric }: { name: string; metric: string }) => [
    `"${name}" already stands for the metric ${metric}.`,
    `“${name}”已经是指标 ${metric} 的名称。`,
  ],
  'metric.inUse': ({ metric, users }: { metric: string; users: string }) => [
    `${metric} is used by: ${users}. Change or delete those first.`,
    `${metric} 正被以下内容使用：${users}。请先修改或删除它们。`,
  ],
  'metric.tooMany': ({ limit }: { limit: number }) => [
    `A source may have ${limit} metrics at most.`,
    `一个数据源最多有 ${limit} 个指标。`,
  ],
  'relationship.toItself': ['A column cannot refer to itself.', '一列不能关联到它自己。'],
  'relationship.noMatch': ({ from, to }: Tables) => [
    `No value of ${from} is found in ${to}, so nothing would be joined.`,
    `${from} 的值在 ${to} 中一个也找不到，不会关联到任何行。`,
  ],
  'relationship.fewMatch': ({ from, to, count }: Tables & { count: number }) => [
    `${counted(count, 'row has', 'rows have')} a value of ${from} that is not in ${to}.`,
    `有 ${grouped(count)} 行的 ${from} 在 ${to} 中找不到。`,
  ],
  'relationship.neitherUnique': ({ from, to }: Tables) => [
    `Values repeat in both ${from} and ${to}, so a join in SQL would count rows more than once.`,
    `${from} 和 ${to} 都有重复值，用 SQL 连接会重复计算。`,
  ],
  'relationship.notKeys': ({ from, to }: Tables) => [
    `${from} and ${to} do not look like two names for the same thing: their types differ, or one is an amount.`,
    `${from} 和 ${to} 看起来不是同一类编号：类型不同，或者其中一个是数量或金额。`,
  ],
} as const satisfies Entries;
