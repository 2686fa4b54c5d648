import type { Entries } from './entry.ts';
import { counted, grouped } from './numbers.ts';

interface Pair {
  from: string;
  to: string;
}

/** What is refused or doubtful about a metric, a relationship or a term. */
export const TEACHING = {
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
  'relationship.noMatch': ({ from, to }: Pair) => [
    `No value of ${from} is found in ${to}, so nothing would be joined.`,
    `${from} 的值在 ${to} 中一个也找不到，不会关联到任何行。`,
  ],
  'relationship.fewMatch': ({ from, to, count }: Pair & { count: number }) => [
    `${counted(count, 'row has', 'rows have')} a value of ${from} that is not in ${to}.`,
    `有 ${grouped(count)} 行的 ${from} 在 ${to} 中找不到。`,
  ],
  'relationship.neitherUnique': ({ from, to }: Pair) => [
    `Values repeat in both ${from} and ${to}, so a join in SQL would count rows more than once.`,
    `${from} 和 ${to} 都有重复值，用 SQL 连接会重复计算。`,
  ],
  'relationship.notKeys': ({ from, to }: Pair) => [
    `${from} and ${to} do not look like two names for the same thing: their types differ, or one is an amount.`,
    `${from} 和 ${to} 看起来不是同一类编号：类型不同，或者其中一个是数量或金额。`,
  ],
  'glossary.changed': ({ term, meaning }: { term: string; meaning: string }) => [
    `“${term}” was changed elsewhere, and now means: ${meaning}`,
    `“${term}”已在别处被修改，现在的含义是：${meaning}`,
  ],
  'glossary.removed': ({ term }: { term: string }) => [`“${term}” was removed elsewhere.`, `“${term}”已在别处被移除。`],
  'glossary.taken': ({ term, meaning }: { term: string; meaning: string }) => [
    `“${term}” is in the glossary already, and means: ${meaning}`,
    `术语表中已有“${term}”，含义是：${meaning}`,
  ],
} as const satisfies Entries;
