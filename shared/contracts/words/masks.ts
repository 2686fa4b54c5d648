import type { Entries } from './entry.ts';

/** What a mask withholds. */
export const MASKS = {
  'mask.onlyEqual': ({ column }: { column: string }) => [
    `${column} is masked. It can be counted, grouped and joined, but not searched, sorted or added up. An owner can lift the mask from the table's menu.`,
    `“${column}”已脱敏，可以计数、分组和关联，但不能搜索、排序或求和。所有者可以通过表的菜单取消脱敏。`,
  ],
  'mask.misused': ({ columns }: { columns: string[] }) => [
    `This result cannot be trusted: the query looks into the values of ${columns.join(', ')}, and saw only the pseudonyms that mask them.`,
    `这个结果不可信：查询用到了“${columns.join('、')}”的具体内容，而这些内容已脱敏，查询只看到了代号。`,
  ],
  'mask.needed': ({ columns }: { columns: string[] }) => [
    `This needs the values of ${columns.join(', ')}, which are masked here.`,
    `这需要用到“${columns.join('、')}”的具体内容，而这些内容在这里已脱敏。`,
  ],
  'mask.gone': [
    'This names a pseudonym that stands for no value now, or uses one as part of a text. Its value may have been cleaned or removed. Ask the question again.',
    '这里用到的代号已经没有对应的内容，或者被当作了文本的一部分。对应的内容可能已被清洗或删除，请重新提问。',
  ],
  'mask.taken': ({ column }: { column: string }) => [
    `A word of the question was taken as a value of the masked column ${column}. If it means something else here, this answers another question.`,
    `问题中的一个词被当作了已脱敏的列“${column}”中的一个值。如果你指的是别的意思，这个回答就不对应你的问题。`,
  ],
  'mask.earlier': [
    'This was made before a column that it reads was masked, so it is no longer shown here.',
    '这项内容生成之后，它用到的列被设为脱敏，因此这里不再显示。',
  ],
  'mask.note': [
    'There is a note on this table that may quote masked values. An editor can read it.',
    '这张表有一条提示，其中可能含有已脱敏的内容，编辑者可以查看。',
  ],
  'source.localOnly': ['This source may be shown only to the local model.', '这个数据源只允许使用本地模型。'],
} as const satisfies Entries;
