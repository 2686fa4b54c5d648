import type { Entries, Nested } from './entry.ts';
import { counted } from './numbers.ts';

/** Boards, and why a figure changed. */
export const BOARDS = {
  'board.notOffered': ({ column }: { column: string }) => [
    `This board has no filter on ${column}.`,
    `这个看板没有 ${column} 筛选。`,
  ],
  'board.narrowed': ({ column }: { column: string }) => [
    `The filter on ${column} takes rows away before this tile looks for what is missing, came first or lies in another period. Its figures may not mean what its title says.`,
    `${column} 筛选会先去掉一部分行，而这张卡片需要用这些行来判断缺失、首次出现或其他时期的情况，因此数字可能与标题的含义不符。`,
  ],
  'board.unreached': ({ column }: { column: string }) => [
    `The filter on ${column} does not apply to this tile, whose rows are not tied to it.`,
    `${column} 筛选对这张卡片不起作用，因为它的数据与该列没有关联。`,
  ],
  'board.frozen': ['A snapshot cannot be changed in this way.', '快照不能这样修改。'],
  'board.unready': ({ title, reason }: { title: string; reason: Nested }) => [
    `The tile "${title}" has no figures to keep. ${reason}`,
    `卡片“${title}”没有可以保留的数字。${reason}`,
  ],
  'board.noFigures': ['This board has no tile with figures.', '这个看板没有带数字的卡片。'],
  'board.noQuery': ['A text tile has no query and no chart.', '文字卡片没有查询，也没有图表。'],
  'drivers.notAdding': [
    'A change can be split only for a sum, a count, an average, or a quotient of sums and counts. The parts of this measure do not add up.',
    '只有合计、计数、平均值，以及合计或计数之比的变化可以分解。这个指标的各部分不能相加。',
  ],
  'drivers.overlap': [
    'The two periods overlap. Choose two that share no day.',
    '两个期间有重叠，请选择互不重叠的期间。',
  ],
  'drivers.noRows': ({ period }: { period: string }) => [
    `There is no figure for ${period}, so there is nothing to compare.`,
    `${period} 没有数字，无法比较。`,
  ],
  'drivers.none': ({ count }: { count: number }) => [
    `No group stands out: in the ${counted(count, 'column')} tried, none moved so differently from the rest that chance can be ruled out.`,
    `没有突出的分组：在检查的 ${count} 列中，各组之间的差别都还不能排除是随机波动。`,
  ],
  'drivers.noColumns': ['There is no column to split it by.', '没有可以用来分解的列。'],
} as const satisfies Entries;
