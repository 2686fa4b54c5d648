import type { Entries, Nested } from './entry.ts';
import { KINDS_IN_CHINESE, type Kind } from './kinds.ts';
import { counted, grouped } from './numbers.ts';

export const CLEANING = {
  'preview.unfinished': ['The preview is not finished yet.', '预览还没有完成。'],
  'preview.failed': [
    'The preview failed, so there is nothing to show or apply.',
    '预览失败，没有可以查看或应用的内容。',
  ],
  'preview.outdated': [
    'The table has changed, or newer previews have replaced this one. Preview it again.',
    '表已被修改，或已有更新的预览，请重新预览。',
  ],

  'preview.applied': ['This preview has been applied. Undo takes it back.', '这个预览已经应用，可以撤销。'],
  'recipe.manyRows': ({ limit }: { limit: number }) => [
    `A table may have ${counted(limit, 'row')} at most, and this would give it more.`,
    `一张表最多有 ${grouped(limit)} 行，这样会超出上限。`,
  ],
  'recipe.noRowIds': [
    'This table has no row ids left for an unpivot of this size. Export it, and import that as a new table.',
    '这张表剩余的行号不足以完成这么大的逆透视。请先导出，再作为新表导入。',
  ],
  'recipe.stepRefused': ({ step, kind, reason }: { step: number; kind: string; reason: Nested }) => [
    `Step ${step} (${kind}) cannot run: ${reason}.`,
    `第 ${step} 步无法执行：${reason}。`,
  ],

  'step.noColumn': ({ column }: { column: string }) => [
    `the table has no column named ${column}`,
    `表中没有名为 ${column} 的列`,
  ],
  'step.manyColumns': ({ limit }: { limit: number }) => [
    `a table may have ${counted(limit, 'column')} at most`,
    `一张表最多有 ${grouped(limit)} 列`,
  ],
  'step.isText': ({ column }: { column: string }) => [
    `${column} is text. Read it as numbers or dates first`,
    `${column} 是文本，请先把它识别为数字或日期`,
  ],
  'step.noNumbers': ({ column, average }: { column: string; average: string }) => [
    `${column} holds no numbers to take a ${average} of. Read it as numbers first`,
    `${column} 中没有可供计算的数字，请先把它识别为数字`,
  ],
  'step.noMode': ({ column }: { column: string }) => [
    `${column} has too many different values to have a most common one`,
    `${column} 的不同取值太多，找不出最常见的值`,
  ],
  'step.noFilling': ['it needs a value to fill in', '需要给出用来填充的值'],
  'step.wrongFilling': ({ value, family, column }: { value: string; family: Kind; column: string }) => [
    `"${value}" is not a ${family}, as ${column} needs`,
    `“${value}”不是 ${column} 所需的${KINDS_IN_CHINESE[family]}`,
  ],
  'step.wrongBound': ({ value, family }: { value: string; family: Kind }) => [
    `"${value}" is not a ${family}`,
    `“${value}”不是${KINDS_IN_CHINESE[family]}`,
  ],
  'step.longCell': ['it would make a cell longer than 1 MB', '这会使单元格超过 1 MB'],
  'step.nameTaken': ({ column }: { column: string }) => [
    `there is already a column named ${column}`,
    `已经有名为 ${column} 的列`,
  ],
  'step.hidesTotals': ({ count }: { count: number }) => [
    `The table has ${counted(count, 'total row')}, which these steps keep but make look like any other, so sums would count twice. Remove total rows first.`,
    `表中有 ${grouped(count)} 行合计，这些步骤会保留它们，却使其看起来与其他行无异，之后求和会重复计算。请先删除合计行。`,
  ],
  'step.hiddenTotals': ({ count }: { count: number }) => [
    `Cleaning has made ${counted(count, 'total row')} look like any other, so sums count twice. The step that removes total rows still finds ${count === 1 ? 'it' : 'them'}.`,
    `有 ${grouped(count)} 行合计在清洗后看起来与其他行无异，求和会重复计算。删除合计行的步骤仍能找到它们。`,
  ],
  'step.lastColumn': ['a table needs at least one column', '一张表至少要有一列'],
  'steps.none': ({ reason }: { reason: string }) => [
    `The model proposed no step. ${reason}`.trim(),
    `模型没有给出步骤。${reason}`,
  ],
  'steps.unusable': [
    'The model gave no steps that could be used. Put it in other words, or add the steps yourself.',
    '模型给出的步骤无法使用。请换一种说法，或自己添加步骤。',
  ],
} as const satisfies Entries;
